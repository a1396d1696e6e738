"""Draws a terminal's screen as an image. It needs the DejaVu Sans Mono font."""

from PIL import Image, ImageDraw, ImageFont

FONT_SIZE, CELL, MARGIN = 20, (12, 23), 14  # at these sizes box-drawing lines meet
BLOCKS = {"▀": (0, 0.5)} | {block: (1 - eighths / 8, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)}
NAMED = {"brown": "c4a000", "red": "e05050", "green": "4eba06", "cyan": "06b8ba", "blue": "5585d4", "magenta": "b070b8"}
NAMED |= {
    "black": "000000",
    "white": "d3d7cf",
    "brightblack": "666666",
    "brightblue": "729fcf",
    "brightwhite": "ffffff",
}


def colours(cell):
    """Its ink and its paper. Those of a terminal with 16 colours are named."""
    ink = NAMED["white"] if cell.fg == "default" else NAMED.get(cell.fg, cell.fg)
    paper = NAMED["black"] if cell.bg == "default" else NAMED.get(cell.bg, cell.bg)
    return ("#" + paper, "#" + ink) if cell.reverse else ("#" + ink, "#" + paper)


def picture_of(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    size = (screen.columns * CELL[0] + 2 * MARGIN, screen.lines * CELL[1] + 2 * MARGIN)
    image = Image.new("RGB", size, colours(screen.buffer[1][0])[1])
    cells = [
        (MARGIN + x * CELL[0], MARGIN + y * CELL[1], screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    draw = ImageDraw.Draw(image)
    for x, y, cell in cells:
        draw.rectangle((x, y, x + CELL[0] - 1, y + CELL[1] - 1), colours(cell)[1])
    for x, y, cell in cells:
        ink, _ = colours(cell)
        if cell.data in BLOCKS:  # the font's own leave gaps between rows
            top, bottom = (round(share * CELL[1]) for share in BLOCKS[cell.data])
            draw.rectangle((x, y + top, x + CELL[0] - 1, y + bottom - 1), ink)
        else:
            draw.text((x, y), cell.data, ink, fonts[cell.bold])
    return image
