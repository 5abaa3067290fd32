#!/usr/bin/env python3
"""Makes an installed prefix need nothing of a machine but its C library.

usage: bundle.py BUILD PREFIX

It copies the libraries that the programs load into PREFIX/lib/judge, adds the licences of these
and of the files that the build embeds, and states the oldest C library in PREFIX/README.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

Version = tuple[int, ...]

WANTED_GLIBC = (2, 34)
COMPAT = "libjudge-compat.so"
README = """judge runs from wherever this folder is. To begin, type: bin/judge doctor
It needs Linux 5.14 or later, glibc {glibc} or later, and the compilers of your languages.
The manual is in share/doc/judge/.

The judge's own licence is in LICENSE. The libraries in lib/judge/, and the scripts and fonts of the
daemon's page, come from the packages below. Their licences are in licences/, and the source of each
is what `apt-get source SOURCE=VERSION` gets on the system that built this archive ({system}).
{changed}
PACKAGE SOURCE=VERSION
{packages}"""


def output_of(*command: str | Path) -> str:
    env = {**os.environ, "LC_ALL": "C"}
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True, text=True).stdout


def package_of(path: Path) -> str:
    """dpkg knows a file in /usr/lib either by that name or as one in /lib."""
    real = path.resolve()
    names = [str(real), str(real).removeprefix("/usr")]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    if not owners:
        sys.exit(f"{path} is in no package, so its licence is unknown; use the system's own")
    return owners.split(":")[0]


def libraries_of(program: Path) -> dict[str, Path]:
    listing = output_of("ldd", program)
    if "not found" in listing:
        sys.exit(f"{program} lacks a library:\n{listing}")
    return {name: Path(path) for name, path in re.findall(r"(?m)^\t(\S+) => (/.*) \(", listing)}


def embedded_files(build: Path, programs: list[Path]) -> list[Path]:
    targets = [f"judge/{program.name}" for program in programs]
    inputs = output_of("ninja", "-C", build, "-t", "inputs", *targets).splitlines()
    return [Path(path) for path in inputs if path.startswith("/usr/share/")]


def version_of(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def glibc_needs(file: Path) -> list[dict[Version, int]]:
    """For each part of the C library, the versions that `file` asks of it, and at what offsets."""
    section = output_of("readelf", "-VW", file).partition("Version needs section")[2]
    start = re.search(r"Offset: (\w+)", section)
    entry = r"(\w+): +Name: GLIBC_([\d.]+) "
    return [
        {version_of(name): int(start[1], 16) + int(at, 16) for at, name in re.findall(entry, part)}
        for part in section.split("File: ")
        if start and "Name: GLIBC_" in part
    ]


def lower_needs(library: Path, provided: set[str]) -> bool:
    """Renames each too new version to an old one, if COMPAT has all its functions. The loader then
    accepts an old C library, finds no such functions of that version in it, and takes COMPAT's."""
    used = re.findall(
        r" UND (\w+)@GLIBC_([\d.]+)", output_of("readelf", "-W", "--dyn-syms", library)
    )
    lacking = {version_of(version) for name, version in used if name not in provided}
    data = bytearray(library.read_bytes())
    lowered = False
    for offsets in glibc_needs(library):
        old = offsets[min(offsets)]
        for version, at in offsets.items():
            if version > WANTED_GLIBC and version not in lacking:
                for field in (0, 8):  # an Elf64_Vernaux's hash and name
                    data[at + field : at + field + 4] = data[old + field : old + field + 4]
                lowered = True
    library.write_bytes(data)
    return lowered


def build_compat(library: Path) -> set[str]:
    """Returns the names of its functions."""
    source = Path(__file__).with_name("compat.c")
    output_of("cc", "-D_GNU_SOURCE", "-O2", "-s", "-shared", "-fPIC", source, "-o", library)
    return set(output_of("nm", "-Dj", "--defined-only", library).split())


def add_licences(folder: Path, packages: list[str]) -> None:
    """A package's notice may only point to the text of a common licence."""
    folder.mkdir()
    for package in packages:
        notice = Path(shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / package))
        for text in Path("/usr/share/common-licenses").iterdir():
            if os.fsencode(f"common-licenses/{text.name}") in notice.read_bytes():
                shutil.copyfile(text, folder / text.name)


def main(build: Path, prefix: Path) -> None:
    programs = [*prefix.glob("bin/*"), *prefix.glob("libexec/judge/*")]
    loaded = {program: libraries_of(program) for program in programs}
    sources = {name: path for libraries in loaded.values() for name, path in libraries.items()}
    owners = {name: package_of(path) for name, path in sources.items()}
    carried = {name for name in sources if owners[name] != "libc6"}

    folder = prefix / "lib/judge"
    folder.mkdir(parents=True)
    provided = build_compat(folder / COMPAT)
    for name in carried:
        shutil.copyfile(sources[name], folder / name)
    lowered = {name for name in carried if lower_needs(folder / name, provided)}
    for program, libraries in loaded.items():
        # Unlike RUNPATH, RPATH holds for the libraries' libraries, and beats LD_LIBRARY_PATH.
        if carried & libraries.keys():
            way = os.path.relpath(folder, program.parent)
            if lowered & libraries.keys():
                output_of("patchelf", "--add-needed", COMPAT, program)
            output_of("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{way}", program)

    embedded = {package_of(path) for path in embedded_files(build, programs)}
    packages = sorted(embedded | {owners[name] for name in carried})
    add_licences(prefix / "licences", packages)
    files = [*programs, *folder.iterdir()]
    glibc = max(max(offsets) for file in files for offsets in glibc_needs(file))
    row = "${Package} ${source:Package}=${source:Version}\n"
    changed = f"Changed to take their newest C functions from {COMPAT}: {' '.join(sorted(lowered))}"
    readme = README.format(
        glibc=".".join(map(str, glibc)),
        system=platform.freedesktop_os_release()["PRETTY_NAME"],
        changed=f"{changed}\n" if lowered else "",
        packages=output_of("dpkg-query", "-W", "-f", row, *packages),
    )
    (prefix / "README").write_text(readme, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
