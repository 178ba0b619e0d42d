"""Make docs/gallery.jpg with the commands that stand below it in docs/pictures.md."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

import puzzlelens
from puzzlelens.drawing.typeface import font_of

ROOT = Path(__file__).parents[1]
PHOTO = ROOT / "fixtures" / "images" / "sudoku_half_solved.jpg"
ACROSS, WIDTH, GAP = 3, 520, 36  # Pictures in a row, and pixels.
FRAME = 9  # Of an animation.


def pictures(folder: Path) -> list[Image.Image]:
    shutil.copy(PHOTO, folder / "photo.jpg")
    (folder / "killer.txt").write_text(puzzlelens.write(puzzlelens.generate("killer", 6, seed=2)))
    made = []
    for command in re.findall(
        r"^puzzlelens (.*?) +#", (ROOT / "docs/pictures.md").read_text(), re.M
    ):
        arguments = [sys.executable, "-m", "puzzlelens", *command.split()]
        said = subprocess.run(arguments, cwd=folder, capture_output=True, text=True).stderr
        with Image.open(folder / re.findall("Wrote (.*)", said)[0]) as image:
            image.seek(FRAME if image.format == "GIF" else 0)
            size = WIDTH, round(WIDTH * image.height / image.width)
            made.append(image.convert("RGB").resize(size, Image.Resampling.LANCZOS))
    return made


def main() -> None:
    with TemporaryDirectory() as folder:
        made = pictures(Path(folder))
    rows = [made[start : start + ACROSS] for start in range(0, len(made), ACROSS)]
    heights = [max(image.height for image in row) + GAP for row in rows]
    sheet = Image.new("RGB", (ACROSS * (WIDTH + GAP), sum(heights)), "white")
    for number, image in enumerate(made):
        row, col = divmod(number, ACROSS)
        x, y = col * (WIDTH + GAP) + GAP, sum(heights[:row])
        sheet.paste(image, (x, y))
        ImageDraw.Draw(sheet).text((x - GAP / 2, y), str(number + 1), "black", font_of(28), "mt")
    sheet.save(ROOT / "docs" / "gallery.jpg", quality=82)


if __name__ == "__main__":
    main()
