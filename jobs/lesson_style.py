"""The look of the explanation page, and the key to its pictures."""

STYLE = """
body{margin:0;background:#f4f3ef;color:#1d1f25;font:1.0625rem/1.5 system-ui,sans-serif}
body>svg{position:absolute}
article{max-width:calc(var(--figure) + 32rem);margin:auto}
main{padding:0 clamp(.5rem,2vw,2rem) 4rem}
h1{font-size:1.6rem;line-height:1.25;margin:2rem 0 1.2rem;overflow-wrap:anywhere}
h2{font-size:1.2rem;margin:0 0 .5rem}
h2 span{background:#1d1f25;color:#fff;border-radius:1rem;padding:.15rem .6rem;margin-right:.3rem;
font-size:.9rem;vertical-align:.1rem;white-space:nowrap}
section{display:flex;flex-wrap:wrap;gap:.5rem 2rem;align-items:flex-start;background:#fff;
border:1px solid #dddbd3;border-radius:.6rem;padding:clamp(.4rem,2vw,1.2rem);margin-bottom:1rem;
content-visibility:auto;contain-intrinsic-size:auto 36rem;break-inside:avoid}
section>div{flex:1 1 18rem;min-width:0;padding:.4rem}
figure{margin:0;flex:0 1 var(--figure)}
figure svg{display:block;width:100%}
figcaption,details,.key{font-size:.93rem;color:#454a55}
p{margin:0 0 .7rem}
summary{cursor:pointer;color:#104ede}
ol,ul{margin:.4rem 0}
ul{padding-left:1.1rem}
li{margin:.2rem 0}
td:first-child{text-align:right;padding-right:.6rem;font-variant-numeric:tabular-nums}
.warning{border-left:.25rem solid #d67000;background:#fff5e6;padding:.4rem .8rem}
.key{list-style:none;padding:1rem 0 0;margin-top:1rem;border-top:1px solid #dddbd3}
.key svg{width:1.6rem;vertical-align:middle;margin-right:.6rem}
@media print{body{background:none}section{content-visibility:visible}figure{max-width:11cm}}
"""

_SQUARE = 'd="M4 4H46V46H4Z"'
_FOUR = 'font-size="28" x="25" y="35">4</text>'
_KEY = {
    "the cells of the pattern": f'<path class="group wash" {_SQUARE}/>',
    "its second part, or the cells it rests on": f'<path class="other tint" {_SQUARE}/>',
    "an option that is struck": (
        f'<path class="wrong frame" d="M7 7H43V43H7Z"/><text class="wrong" {_FOUR}'
    ),
    "an option in a chain or a trial": (
        f'<circle class="chain frame" cx="25" cy="25" r="18"/><text class="chain" {_FOUR}'
    ),
    "where a trial breaks a rule": f'<path class="wrong wash" {_SQUARE}/>',
    "a strong link: at least one end is true": '<path class="chain strong" d="M2 25H48"/>',
    "a weak link: at most one end is true": '<path class="chain weak" d="M4 25H48"/>',
    "a digit that is placed": (
        f'<path class="solution wash" {_SQUARE}/><text class="solution" {_FOUR}'
    ),
}
KEY = '<ul class="key">{}</ul>'.format(
    "".join(
        f'<li><svg viewBox="0 0 50 50" aria-hidden="true">{drawing}</svg>{meaning}'
        for meaning, drawing in _KEY.items()
    )
)
