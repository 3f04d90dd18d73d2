"""usage: compare.py MUSTER [COUNT]

Draws random maps with tmxrasterizer, and compares the pixel at each cell's centre with the grid.
A cell whose centre is at a shape's edge may go either way, since Tiled draws outlines there.
"""
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

SIDE = 20
EDGE_PIXELS = 3
ALIGNMENTS = ("unspecified topleft top topright left center right bottomleft bottom "
              "bottomright").split()


class Map:
    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        self.folder = folder
        self.isometric = seed % 2 == 1
        self.tile = self.random.choice([(64, 32), (48, 48), (64, 48)])
        self.cells_per_tile = self.random.choice([1, 1, 2, 3])

    def picture(self, name, width, height):
        """Muster takes an isometric picture's foot for its footprint, so only that is drawn."""
        image = Image.new("RGBA", (width, height))
        foot = width * self.tile[1] / self.tile[0]
        diamond = [(0, height - foot / 2), (width / 2, height - foot),
                   (width, height - foot / 2), (width / 2, height)]
        box = [(0, 0), (width, 0), (width, height), (0, height)]
        ImageDraw.Draw(image).polygon(diamond if self.isometric else box, fill="red")
        image.save(self.folder / name)
        return f'<image source="{name}" width="{width}" height="{height}"/>'

    def tilesets(self):
        """Tile 1 fills a place of the grid, 2 is large, and 3 is from a collection of images."""
        width, height = self.tile
        self.sizes = {2: (2 * width, 3 * height), 3: (3 * width, 4 * height)}
        texts = []
        for gid, size in {1: self.tile, **self.sizes}.items():
            image = self.picture(f"{gid}.png", *size)
            x, y = (0, 0) if gid == 1 else self.random.sample(range(-60, 60), 2)
            stated = self.tile if gid == 3 else size
            texts.append(
                f'<tileset firstgid="{gid}" name="{gid}" tilewidth="{stated[0]}" '
                f'tileheight="{stated[1]}" objectalignment="{self.random.choice(ALIGNMENTS)}">'
                f'<tileoffset x="{x}" y="{y}"/>'
                + (f'<tile id="0">{image}</tile>' if gid == 3 else image) + '</tileset>')
        return "".join(texts)

    def shape(self, kind):
        pick = self.random.uniform
        across, down = self.tile[self.isometric], self.tile[1]
        size = f'width="{pick(2, 6) * across}" height="{pick(2, 6) * down}"'
        if kind == "tile":
            gid = self.random.choice([2, 3])
            scale = self.random.choice([0, 1, 1.5])
            stretch = 1 if self.isometric else pick(0.7, 1.4)
            width, height = self.sizes[gid]
            size = f'width="{width * scale}" height="{height * scale * stretch}"' if scale else ""
            rest = f'gid="{gid}" {size}>'
        elif kind == "polygon":
            corners = [(0, 0), (pick(3, 6), pick(-2, 0)), (2, 2), (pick(-2, 0), pick(3, 6))]
            points = " ".join(f"{x * across},{y * down}" for x, y in corners)
            rest = f'><polygon points="{points}"/>'
        else:
            rest = size + ("><ellipse/>" if kind == "ellipse" else ">")
        return (f'<object x="{pick(5, 15) * across}" y="{pick(5, 15) * down}" '
                f'rotation="{self.random.choice([0, 90, pick(-180, 180)])}" {rest}</object>')

    def write(self):
        tilesets = self.tilesets()
        tiles = ",".join(str(int(self.random.random() < 0.05)) for _ in range(SIDE * SIDE))
        # Tiled 1.8 paints an isometric ellipse outside its own box unless tiles are 2 to 1.
        round_one = "box" if self.isometric and self.tile[0] != 2 * self.tile[1] else "ellipse"
        shapes = "".join(map(self.shape, ["box", round_one, "polygon", "tile", "tile"]))
        offset = self.random.sample(range(40), 2)
        (self.folder / "map.tmx").write_text(
            f'<map orientation="{"isometric" if self.isometric else "orthogonal"}" '
            f'width="{SIDE}" height="{SIDE}" tilewidth="{self.tile[0]}" '
            f'tileheight="{self.tile[1]}">{tilesets}<group name="collision">'
            f'<layer width="{SIDE}" height="{SIDE}"><data encoding="csv">{tiles}</data></layer>'
            f'<objectgroup color="#ff0000" offsetx="{offset[0]}" offsety="{offset[1]}">'
            f'{shapes}</objectgroup></group></map>')
        (self.folder / "game.json").write_text(json.dumps({
            "map": {"file": "map.tmx", "cells_per_tile": self.cells_per_tile},
            "teams": [{"name": "blue"}]}))

    def pixel_of(self, column, row):
        x, y = (column + 0.5) / self.cells_per_tile, (row + 0.5) / self.cells_per_tile
        if self.isometric:
            x, y = (x - y + SIDE) / 2, (x + y) / 2
        return int(x * self.tile[0]), int(y * self.tile[1])


def compare(muster, tiled):
    """The counts of cells that are clearly painted, clearly not, and wrong."""
    tiled.write()
    subprocess.run(["tmxrasterizer", "map.tmx", "map.png"], cwd=tiled.folder, check=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen",
                        "XDG_RUNTIME_DIR": str(tiled.folder)})
    alpha = Image.open(tiled.folder / "map.png").getchannel("A")
    rows = subprocess.check_output([muster, "check", tiled.folder / "game.json", "--grid"],
                                   text=True).split()
    painted = clear = wrong = 0
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            x, y = tiled.pixel_of(column, row)
            near = (x - EDGE_PIXELS, y - EDGE_PIXELS, x + EDGE_PIXELS + 1, y + EDGE_PIXELS + 1)
            least, most = alpha.crop(near).getextrema()
            is_painted = least > 0 and least == most
            painted += is_painted
            clear += most == 0
            wrong += (is_painted and letter != "#") or (most == 0 and letter != ".")
    return painted, clear, wrong


def main(muster, count="200"):
    with tempfile.TemporaryDirectory() as folder:
        results = [compare(muster, Map(seed, Path(folder))) for seed in range(int(count))]
    painted, clear, wrong = map(sum, zip(*results))
    print(f"{count} maps: {painted} painted cells and {clear} clear ones, of which {wrong} differ")
    failed = [seed for seed, result in enumerate(results) if result[2] or not result[0]]
    sys.exit(f"the seeds that differ: {failed}" if failed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
