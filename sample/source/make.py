"""Makes the sample's two PDFs from the pages beside this script."""

import base64
import io
import math
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from PIL import Image, ImageDraw, ImageFont
from weasyprint import HTML

HERE = Path(__file__).resolve().parent
FONT = HERE.parents[1] / "templates/fonts/SourceSans3-Bold.ttf"
RADIUS, COLUMNS, ROWS = 70, 11, 7
TERRAIN = {
    "#9dbf86": "0202 0203 0302 0402 0703 0706 0707 0806 0907",  # woods
    "#c9ab7c": "0701 0801 0802 0901 1001 1002 1003 1101 1102 1103 1104",  # slopes
}
VILLAGES = {"0206": "Ashford", "0604": "Orrin Mill", "0905": "Highfold", "0902": "The Pass"}
ROAD = "0107 0206 0306 0405 0505 0604 0704 0803 0903 0902"


def centre(number: str) -> tuple[float, float]:
    column, row = int(number[:2]), int(number[2:])
    return RADIUS * (1.5 * column - 0.5), RADIUS * math.sqrt(3) * (row - column % 2 / 2)


def valley_map() -> str:
    """A raster picture, as a data URL."""
    right, bottom = centre(f"{COLUMNS:02}{ROWS + 1:02}")
    image = Image.new("RGB", (round(right + RADIUS), round(bottom)), "#d8d4bc")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 20)
    hexes = [f"{c:02}{r:02}" for c in range(1, COLUMNS + 1) for r in range(1, ROWS + 1)]
    for number in hexes:
        colour = next((c for c, numbers in TERRAIN.items() if number in numbers), "#eef0d8")
        draw.regular_polygon((*centre(number), RADIUS), 6, fill=colour, outline="#8a8a78")
    bank = [centre(f"05{row:02}") for row in range(1, ROWS + 2)]
    half = RADIUS * math.sqrt(3) / 2
    river = [point for x, y in bank for point in ((x + RADIUS / 2, y - half), (x + RADIUS, y))]
    draw.line(river, "#4f8fc4", 14, "curve")
    draw.line([centre(number) for number in ROAD.split()], "#7a4a22", 8, "curve")
    for number in hexes:
        x, y = centre(number)
        draw.text((x, y - 44), number, "#55554a", font, "mm")
        if name := VILLAGES.get(number):
            draw.rectangle((x - 13, y - 13, x + 13, y + 13), "#a02818")
            draw.text((x, y + 32), name, "black", font.font_variant(size=24), "mm")
    image.quantize(32).save(data := io.BytesIO(), "PNG")
    return "data:image/png;base64," + base64.b64encode(data.getvalue()).decode()


if __name__ == "__main__":
    pages = Environment(loader=FileSystemLoader(HERE))
    for name in ("rulebook", "aid"):
        html = pages.get_template(f"{name}.html").render(map=valley_map())
        HTML(string=html, base_url=f"{HERE}/").write_pdf(HERE.parent / f"{name}.pdf")
