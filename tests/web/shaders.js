/**
 * WebGL refuses some GLSL that GLES allows, such as ?: on structs. The scenes show that for their
 * own shaders. .ci/run also names the folder of all that the other tests assembled.
 */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openHost, tabTest } from "./support.js";

const DUMPS = process.env.TARN_SHADER_DUMPS;
const TYPES = "float int sampler2D usampler2D samplerCube sampler2DShadow".split(" ");
const PREAMBLE = `#version 300 es\n${TYPES.map((type) => `precision highp ${type};\n`).join("")}`;

/** @param {string} folder */
function readShaders(folder) {
  const shaders = fs
    .readdirSync(folder)
    .filter((name) => /^[VF]S_/.test(name))
    .map((name) => ({
      isVertex: name.startsWith("V"),
      text: fs
        .readFileSync(path.join(folder, name), "utf8")
        .replace("#version 330 core\n", PREAMBLE),
    }))
    .filter(
      ({ text }) =>
        text.startsWith(`${PREAMBLE}#define FILTER_32F`) && !text.includes("// Broken on purpose."),
    );
  return [...new Map(shaders.map((shader) => [shader.text, shader])).values()];
}

if (DUMPS) {
  tabTest("WebGL accepts every shader that the other tests assemble", {}, async (page, running) => {
    const shaders = readShaders(DUMPS);
    assert.ok(shaders.length > 0);
    running.diagnostic(`${shaders.length} shaders`);
    await openHost(page);
    const refusals = await page.evaluate((json) => {
      const gl = /** @type {WebGL2RenderingContext} */ (
        new OffscreenCanvas(1, 1).getContext("webgl2")
      );
      return /** @type {typeof shaders} */ (JSON.parse(json)).flatMap(({ isVertex, text }) => {
        const shader = /** @type {WebGLShader} */ (
          gl.createShader(isVertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
        );
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS)
          ? ""
          : gl.getShaderInfoLog(shader);
        gl.deleteShader(shader);
        const file = new RegExp(`// file ${log?.match(/ERROR: (\d+)/)?.[1]}: (.*)`).exec(text);
        return log ? [`${file?.[1]}: ${log}`] : [];
      });
    }, JSON.stringify(shaders));
    assert.deepEqual([...new Set(refusals)], []);
  });
}
