"""Writes the ICC profiles and EXIF blocks of formats.sh into the current folder."""

import struct
import zlib
from pathlib import Path

D50 = (0.9642, 1.0, 0.8249)
P3_IN_D50 = {
    b"r": (0.5151, 0.2412, -0.0011),
    b"g": (0.2920, 0.6922, 0.0419),
    b"b": (0.1571, 0.0666, 0.7841),
}
LINEAR = b"curv" + bytes(8)


def fixed(values: tuple[float, ...]) -> bytes:
    return struct.pack(">3i", *(round(65536 * value) for value in values))


def profile(space: bytes, tags: dict[bytes, bytes]) -> bytes:
    tags = {b"wtpt": b"XYZ " + bytes(4) + fixed(D50), **tags}
    start = 132 + 12 * len(tags)
    table, data = struct.pack(">I", len(tags)), b""
    for name, value in tags.items():
        table += name + struct.pack(">II", start + len(data), len(value))
        data += value
    header = struct.pack(">III", start + len(data), 0, 0x02100000) + b"mntr" + space + b"XYZ "
    header += bytes(12) + b"acsp" + bytes(28) + fixed(D50)
    return header.ljust(128, b"\0") + table + data


p3 = {channel + b"XYZ": b"XYZ " + bytes(4) + fixed(xyz) for channel, xyz in P3_IN_D50.items()}
p3 |= {channel + b"TRC": LINEAR for channel in P3_IN_D50}
Path("p3.icc").write_bytes(profile(b"RGB ", p3))
# A JPEG holds this one in three segments.
Path("long.icc").write_bytes(profile(b"RGB ", {b"cprt": b"text" + bytes(140000), **p3}))
Path("grey.icc").write_bytes(profile(b"GRAY", {b"kTRC": LINEAR}))

turned = b"MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, 6, 0, 0)
Path("turned.exif").write_bytes(b"Exif\0\0" + turned)
chunk = b"eXIf" + turned
Path("exif.chunk").write_bytes(
    struct.pack(">I", len(turned)) + chunk + struct.pack(">I", zlib.crc32(chunk))
)
