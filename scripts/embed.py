#!/usr/bin/env python3
"""Writes the C table behind judge/base/resource.h: embed.py OUTPUT ROOT FILE...

The table is named after OUTPUT: resources.c defines RESOURCES.
"""

import os
import sys
from pathlib import Path


def array(index: int, data: bytes) -> str:
    numbers = ",".join(str(byte) for byte in data + b"\0")
    return f"static const unsigned char DATA_{index}[] = {{{numbers}}};\n"


def main(output: str, root: str, *files: str) -> None:
    arrays, rows = "", ""
    for index, file in enumerate(files):
        data = Path(file).read_bytes()
        arrays += array(index, data)
        name = os.path.relpath(file, root)
        rows += f'{{"{name}", (const char *)DATA_{index}, {len(data)}}},\n'
    Path(output).write_text(
        f'#include "judge/base/resource.h"\n{arrays}'
        f"const Resource {Path(output).stem.upper()}[] = {{\n{rows}{{NULL, NULL, 0}}}};\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
