"""The look and the behaviour of `report.html`."""

# Cards out of sight are not laid out, which keeps thousands of them quick.
STYLE = """
html{scroll-padding-top:4rem}
body{margin:0;background:#f4f3ef;color:#1d1f25;font:1rem/1.45 system-ui,sans-serif;
overflow-wrap:anywhere}
header,nav,main{padding:.5rem clamp(.5rem,2vw,2rem)}
h1{font-size:1.6rem;margin:1rem 0 .4rem}
h2{font-size:1.25rem;margin:1.5rem 0 .6rem}
h3{font-size:1.05rem;margin:0}
small{font-weight:400;font-size:.9rem;color:#454a55}
header ul{list-style:none;padding:0}
nav{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:.3rem 1.2rem;
align-items:center;background:#f4f3ef;border-bottom:1px solid #dddbd3}
input,button{font:inherit;padding:.3rem .7rem}
input{flex:0 1 22rem;min-width:0}
a,summary{color:#104ede;cursor:pointer}
section>p{max-width:50rem}
ul{margin:.4rem 0;padding-left:1.1rem}
.cards{display:grid;gap:1rem;grid-template-columns:repeat(auto-fill,minmax(min(34rem,100%),1fr))}
#review .cards{grid-template-columns:minmax(0,62rem)}
article{background:#fff;border:1px solid #dddbd3;border-radius:.6rem;padding:.8rem;
content-visibility:auto;contain-intrinsic-size:auto 26rem;break-inside:avoid}
article p,article ul,details{font-size:.9rem;color:#454a55}
.solved{font-size:.9rem}
article p{margin:.1rem 0 .5rem}
.doubtful{border-left:.3rem solid #d67000}
.failed{color:#a3160e}
.pair{display:grid;grid-template-columns:1fr 1fr;gap:.6rem;align-items:start}
.pair>*{width:100%;height:auto;max-height:20rem;object-fit:contain}
.doubtful .pair>*{max-height:32rem}
textarea{display:block;box-sizing:border-box;width:100%;height:22rem;margin:.4rem 0;
font:1rem/1.3 ui-monospace,monospace;white-space:pre}
@media print{nav,details,.solved{display:none}article{content-visibility:visible}}
"""

SCRIPT = """
let sections;
const wordsOf = item => (item.matches("li") ? [item] : [...item.querySelectorAll("h3,p,li")])
  .map(part => part.textContent).join(" ").toLowerCase();
document.querySelector("input").addEventListener("input", ({target}) => {
  sections ??= [...document.querySelectorAll("nav a")].map(link => {
    const section = document.querySelector(link.hash);
    const items = [...section.querySelectorAll("article,:scope>ul>li")];
    return {link, section, items: items.map(item => [item, wordsOf(item)])};
  });
  const words = target.value.toLowerCase().split(/\\s+/);
  for (const {link, section, items} of sections) {
    for (const [item, text] of items) item.hidden = !words.every(word => text.includes(word));
    const shown = items.filter(([item]) => !item.hidden).length;
    for (const count of [link.querySelector("span"), section.querySelector("h2 span")]) {
      count.textContent = shown < items.length ? `${shown} of ` : "";
    }
    link.hidden = section.hidden = !shown;
  }
  document.querySelector("#none").hidden = sections.some(({section}) => !section.hidden);
  const main = document.querySelector("main");
  if (main.getBoundingClientRect().top < 0) main.scrollIntoView();
});
document.addEventListener("click", ({target}) => {
  if (!target.matches("button")) return;
  const link = document.createElement("a");
  link.href = "data:text/plain," + encodeURIComponent(target.previousElementSibling.value);
  link.download = target.value;
  link.click();
});
"""
