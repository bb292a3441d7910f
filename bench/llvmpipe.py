"""Draws a benchmark scene with Mesa's llvmpipe, taking the arguments of `bankshot bench`.

The peer is treated generously: transforming, culling, sorting and batching are done before the
clock starts, and the finished frame is not copied out.
"""

from __future__ import annotations

import argparse
import ctypes as c
import json
import math
import os
import time
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

TEXTURE_2D, TEXTURE_ARRAY, RGBA, RGBA8, UBYTE = 0x0DE1, 0x8C1A, 0x1908, 0x8058, 0x1401
NEAREST, LINEAR, REPEAT, CLAMP = 0x2600, 0x2601, 0x2901, 0x812F
# Each filter's modes for magnifying and for minifying. Both take the nearest mip.
FILTERS = {"nearest": (NEAREST, 0x2700), "bilinear": (LINEAR, 0x2701)}
FRAMEBUFFER, RENDERBUFFER, BLEND = 0x8D40, 0x8D41, 0x0BE2
NEAR, FAR = 0.1, 1000.0

VERTEX = """#version 330
uniform mat4 view; layout(location=0) in vec3 p; layout(location=1) in vec3 t;
layout(location=2) in vec4 k; out vec3 uv; out vec4 tint; flat out vec4 solid; flat out float page;
void main() { gl_Position = view * vec4(p, 1); uv = t; tint = k; solid = k; page = t.z; }"""
HEAD = "#version 330\nin vec3 uv; out vec4 o;"
FRAGMENT = {
    "coloured": HEAD + """in vec4 tint; uniform sampler2D a;
        void main() { o = vec4(texture(a, uv.xy).rgb * tint.rgb, 1); }""",
    "lightmapped": HEAD + """in vec4 tint; uniform sampler2D a, b;
        void main() { o = vec4(texture(a, uv.xy).rgb * texture(b, tint.xy).rgb, 1); }""",
    "billboard": HEAD + """flat in vec4 solid; flat in float page; uniform sampler2DArray a;
        void main() { vec4 s = texture(a, vec3(uv.xy, page)); o = vec4(s.rgb, 1) * s.a * solid; }""",
}


class Gl:
    """An OpenGL 3.3 context with no window; gl.Name(...) calls glName."""

    def __init__(self) -> None:
        prefix = os.environ.get("MESA_PREFIX")
        if prefix:
            os.environ["__EGL_VENDOR_LIBRARY_DIRS"] = f"{prefix}/share/glvnd/egl_vendor.d"
        egl = self.egl = c.CDLL(f"{prefix}/lib/libEGL.so.1" if prefix else "libEGL.so.1")
        for call in (egl.eglGetProcAddress, egl.eglGetPlatformDisplay, egl.eglCreateContext):
            call.restype = c.c_void_p
        display = c.c_void_p(egl.eglGetPlatformDisplay(0x31DD, None, None))
        egl.eglInitialize(display, None, None)
        egl.eglBindAPI(0x30A2)
        version = (c.c_int * 7)(0x3098, 3, 0x30FB, 3, 0x30FD, 1, 0x3038)
        context = c.c_void_p(egl.eglCreateContext(display, None, None, version))
        if not context or not egl.eglMakeCurrent(display, None, None, context):
            raise SystemExit("no llvmpipe context: install libegl1, libegl-mesa0, libgl1-mesa-dri")

    def __getattr__(self, name: str) -> Any:
        result = c.c_char_p if name == "GetString" else c.c_int
        call = c.CFUNCTYPE(result)(self.egl.eglGetProcAddress(b"gl" + name.encode()))
        setattr(self, name, call)
        return call

    def new(self, kind: str) -> int:
        handle = c.c_uint()
        getattr(self, f"Gen{kind}s")(1, c.byref(handle))
        return handle.value


def pointer(array: np.ndarray) -> c.c_void_p:
    return array.ctypes.data_as(c.c_void_p)


def make_program(gl: Gl, fragment: str) -> int:
    program: int = gl.CreateProgram()
    for kind, text in ((0x8B31, VERTEX), (0x8B30, fragment)):
        shader = gl.CreateShader(kind)
        gl.ShaderSource(shader, 1, c.byref(c.c_char_p(text.encode())), None)
        gl.CompileShader(shader)
        gl.AttachShader(program, shader)
    gl.LinkProgram(program)
    gl.UseProgram(program)
    gl.Uniform1i(gl.GetUniformLocation(program, b"b"), 1)
    return program


def make_texture(gl: Gl, pixels: np.ndarray, name: str, is_lightmap: bool = False) -> int:
    target, texture = TEXTURE_ARRAY if pixels.ndim == 4 else TEXTURE_2D, gl.new("Texture")
    gl.BindTexture(target, texture)
    upload = gl.TexImage3D if pixels.ndim == 4 else gl.TexImage2D
    upload(target, 0, RGBA8, *pixels.shape[-2::-1], 0, RGBA, UBYTE, pointer(pixels))
    gl.GenerateMipmap(target)
    wrap = CLAMP if is_lightmap or pixels.ndim == 4 else REPEAT
    filters = (LINEAR, LINEAR) if is_lightmap else FILTERS[name]
    for key, value in zip((0x2800, 0x2801, 0x2802, 0x2803), (*filters, wrap, wrap)):
        gl.TexParameteri(target, key, value)
    return texture


def make_batch(gl: Gl, vertices: np.ndarray, indices: np.ndarray) -> tuple[int, int]:
    """Uploads vertices of ten floats: position, uv and page, colour or lightmap uv."""
    layout = gl.new("VertexArray")
    gl.BindVertexArray(layout)
    for target, data in ((0x8892, vertices.astype("f4")), (0x8893, indices.astype("u4"))):
        data = np.ascontiguousarray(data)
        gl.BindBuffer(target, gl.new("Buffer"))
        gl.BufferData(target, c.c_ssize_t(data.nbytes), pointer(data), 0x88E4)
    for slot, (count, offset) in enumerate(((3, 0), (3, 12), (4, 24))):
        gl.EnableVertexAttribArray(slot)
        gl.VertexAttribPointer(slot, count, 0x1406, 0, 40, c.c_void_p(offset))
    return layout, indices.size


class View:
    def __init__(self, camera: dict[str, Any], aspect: float) -> None:
        yaw, pitch = camera["yaw"], camera["pitch"]
        self.eye = np.array(camera["position"])
        self.right = np.array([math.cos(yaw), 0, -math.sin(yaw)])
        level = np.array([-math.sin(yaw), 0, -math.cos(yaw)])
        self.forward = level * math.cos(pitch) + np.array([0, math.sin(pitch), 0])
        self.up = np.cross(self.right, self.forward)
        self.tan_y = math.tan(camera["fov_y"] / 2)
        self.tan_x = self.tan_y * aspect

    def matrix(self) -> np.ndarray:
        depth = self.forward * (FAR + NEAR) / (FAR - NEAR)
        rows = np.array([self.right / self.tan_x, self.up / self.tan_y, depth, self.forward])
        shift = -rows @ self.eye - np.array([0, 0, 2 * FAR * NEAR / (FAR - NEAR), 0])
        return np.ascontiguousarray(np.column_stack([rows, shift]), "f4")

    def visible(self, centres: np.ndarray, radii: Any) -> np.ndarray:
        """Indices of the spheres that touch the frustum, nearest first."""
        x, y, z = ((centres - self.eye) @ np.array([self.right, self.up, self.forward]).T).T
        inside = (abs(x) - z * self.tan_x < radii * math.hypot(1, self.tan_x)) & (z > -radii)
        inside &= abs(y) - z * self.tan_y < radii * math.hypot(1, self.tan_y)
        return np.array([i for i in np.argsort(z) if inside[i]], int)


def repeated(indices: Any, copies: int, stride: int) -> np.ndarray:
    return np.asarray(np.array(indices)[None] + np.arange(copies)[:, None] * stride)


def mesh_batch(gl: Gl, mesh: dict[str, Any], placed: np.ndarray, view: View) -> tuple[int, int]:
    points = np.array(mesh["positions"])
    placed = placed[view.visible(placed[:, :3], np.linalg.norm(points, axis=1).max())]
    cos, sin = np.cos(placed[:, 3:]), np.sin(placed[:, 3:])
    vertices = np.zeros((len(placed), len(points), 10))
    vertices[..., 0] = cos * points[:, 0] + sin * points[:, 2]
    vertices[..., 1] = points[:, 1]
    vertices[..., 2] = cos * points[:, 2] - sin * points[:, 0]
    vertices[..., :3] += placed[:, None, :3]
    vertices[..., 3:5] = mesh["uvs"]
    light = np.array(mesh["lightmap_uvs"] if "lightmap" in mesh else mesh["colors"])
    vertices[..., 6 : 6 + light.shape[1]] = light
    return make_batch(gl, vertices, repeated(mesh["indices"], len(placed), len(points)))


def billboard_batch(gl: Gl, rows: np.ndarray, view: View) -> tuple[int, int]:
    """Each row: position, size, page, premultiplied colour, opacity (0 when additive)."""
    rows = rows[view.visible(rows[:, :3], rows[:, 3])[::-1]]
    vertices = np.zeros((len(rows), 4, 10))
    for i, (u, v) in enumerate([(0, 1), (1, 1), (1, 0), (0, 0)]):
        corner = view.right * (u - 0.5) + view.up * (0.5 - v)
        vertices[:, i, :3] = rows[:, :3] + rows[:, 3:4] * corner
        vertices[:, i, 3:5] = u, v
        vertices[:, i, 5:] = rows[:, 4:]
    return make_batch(gl, vertices, repeated([0, 1, 2, 0, 2, 3], len(rows), 4))


def prepare(gl: Gl, path: Path, aspect: float, name: str) -> list[Any]:
    """Returns, for each camera, a function that draws its frame."""
    scene = json.loads(path.read_text())
    images = [np.array(Image.open(path.parent / t).convert("RGBA")) for t in scene["textures"]]
    lightmaps = {mesh.get("lightmap") for mesh in scene["meshes"]}
    textures = [make_texture(gl, image, name, i in lightmaps) for i, image in enumerate(images)]
    pages = sorted({b["texture"] for b in scene["billboards"]})
    make_texture(gl, np.array([images[i] for i in pages]), name)
    programs = {kind: make_program(gl, text) for kind, text in FRAGMENT.items()}
    rows = np.array([
        [*b["position"], b["size"], pages.index(b["texture"]),
         *(v * b["color"][3] for v in b["color"][:3]), b["color"][3] * (b["blend"] == "alpha")]
        for b in scene["billboards"]
    ])
    placed = [
        np.array([[*i["position"], i["yaw"]] for i in scene["instances"] if i["mesh"] == index])
        for index in range(len(scene["meshes"]))
    ]
    room_last = sorted(zip(scene["meshes"], placed), key=lambda pair: "lightmap" in pair[0])

    def frame(view: View) -> Any:
        opaque = [(mesh, mesh_batch(gl, mesh, at, view)) for mesh, at in room_last if len(at)]
        billboards, matrix = billboard_batch(gl, rows, view), view.matrix()

        def draw_batch(program: int, batch: tuple[int, int]) -> None:
            gl.UseProgram(program)
            gl.UniformMatrix4fv(gl.GetUniformLocation(program, b"view"), 1, 1, pointer(matrix))
            gl.BindVertexArray(batch[0])
            gl.DrawElements(4, batch[1], 0x1405, None)

        def draw() -> None:
            gl.DepthMask(1)
            gl.Disable(BLEND)
            gl.Clear(0x100)
            for mesh, batch in opaque:
                for unit, key in ((1, "lightmap"), (0, "texture")):
                    if key in mesh:
                        gl.ActiveTexture(0x84C0 + unit)
                        gl.BindTexture(TEXTURE_2D, textures[mesh[key]])
                draw_batch(programs["lightmapped" if "lightmap" in mesh else "coloured"], batch)
            gl.DepthMask(0)
            gl.Enable(BLEND)
            draw_batch(programs["billboard"], billboards)
            gl.Finish()

        return draw

    return [frame(View(camera, aspect)) for camera in scene["cameras"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--filter", choices=FILTERS, default="nearest")
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    width, height = map(int, args.size.split("x"))
    os.environ["GALLIUM_DRIVER"], os.environ["LIBGL_ALWAYS_SOFTWARE"] = "llvmpipe", "1"
    os.environ["LP_NUM_THREADS"] = str(args.threads if args.threads > 1 else 0)

    gl = Gl()
    gl.BindFramebuffer(FRAMEBUFFER, gl.new("Framebuffer"))
    for attachment, storage in ((0x8CE0, RGBA8), (0x8D00, 0x8CAC)):
        buffer = gl.new("Renderbuffer")
        gl.BindRenderbuffer(RENDERBUFFER, buffer)
        gl.RenderbufferStorage(RENDERBUFFER, storage, width, height)
        gl.FramebufferRenderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, buffer)
    gl.Viewport(0, 0, width, height)
    gl.Enable(0x0B71)  # depth test
    gl.Enable(0x0B44)  # cull back faces
    gl.BlendFunc(1, 0x0303)  # premultiplied alpha

    frames = prepare(gl, args.scene, width / height, args.filter)
    pixels = np.zeros((height, width, 4), np.uint8)
    for i, draw in enumerate(frames):
        draw()
        if args.out:
            args.out.mkdir(parents=True, exist_ok=True)
            gl.ReadPixels(0, 0, width, height, RGBA, UBYTE, pointer(pixels))
            Image.fromarray(pixels[::-1, :, :3]).save(args.out / f"{i}.png", compress_level=1)
    best = [math.inf] * len(frames)
    for _ in range(args.rounds):
        for i, draw in enumerate(frames):
            start = time.perf_counter()
            draw()
            best[i] = min(best[i], (time.perf_counter() - start) * 1000)
    if error := gl.GetError():
        raise SystemExit(f"OpenGL error {error:#x}")
    name = b", ".join(gl.GetString(key) for key in (0x1F01, 0x1F02)).decode()
    print(json.dumps({"renderer": name, "frame_ms": [round(ms, 3) for ms in best]}))


if __name__ == "__main__":
    main()
