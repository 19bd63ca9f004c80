"""One imported particle on the screen, against the arithmetic of its own engine's OpenGL."""

import json
import re
import unittest

import numpy as np
from PIL import Image

from foreign import COLOR, PEX, ForeignTest

UNDER = np.array([40, 90, 140, 255]) / 255
START, FINISH = np.array([1, 0.8, 0.5, 0.9]), np.array([0.4, 1, 1, 0.1])
CHANNELS = ("Red", "Green", "Blue", "Alpha")


def premultiplied(color):
    return np.append(color[:3] * color[3], color[3])


def opengl(vertex, factors, texel=COLOR, under=UNDER):
    """The engines premultiply the texture, and their shader multiplies it by the vertex colour."""
    source = vertex * premultiplied(np.array(texel) / 255)
    weights = {0: 0, 1: 1, 770: source[3], 771: 1 - source[3], 772: under[3], 774: under}
    return 255 * (source * weights[factors[0]] + under * weights[factors[1]]).clip(0, 1)[:3]


class Brightness(ForeignTest):
    def lone_plist(self, factors, start=START, finish=FINISH):
        colors = {f"{end}Color{channel}": value for end, color in (("start", start), ("finish", finish))
                  for channel, value in zip(CHANNELS, color)}
        return self.plist(maxParticles=1, emissionRate=1000, duration=0, speed=0, gravityx=0, gravityy=0,
                          blendFuncSource=factors[0], blendFuncDestination=factors[1], **colors)

    def pex(self, **tags):
        text = self.source(PEX)
        for tag, value in tags.items():
            values = zip(CHANNELS, value) if "Color" in tag else [("value", value)]
            attributes = " ".join(f'{name.lower()}="{number}"' for name, number in values)
            text = re.sub(f"<{tag} [^>]*>", "", text).replace("</", f"<{tag} {attributes}/></")
        return self.put("more.pex", re.sub("<gravity [^>]*>", "", text))

    def lone_pex(self, factors, start=START, finish=FINISH):
        return self.pex(maxParticles=1, speed=0, startColor=start, finishColor=finish,
                        blendFuncSource=factors[0], blendFuncDestination=factors[1])

    def pixel(self, name, time=0.7, background="#285a8c"):
        code, _, err = self.call("render", name, "--at", time, "--size", "8x8", "--background", background,
                                 "--view", "-0.01,-0.01,0.01,0.01", "-o", "seen.png")
        self.assertEqual(code, 0, err)
        return np.array(Image.open(self.folder / "seen.png").convert("RGB").getpixel((4, 4)))

    def assert_drawn_as(self, name, factors, vertex_of, start=START, finish=FINISH):
        (particle,) = self.particles(name, 0.9)
        color = start + (finish - start) * particle["age"] / 2
        np.testing.assert_allclose(self.pixel(name, 0.9), opengl(vertex_of(color), factors), atol=2,
                                   err_msg=str(factors))

    def test_a_white_texel_of_alpha_128_adds_64_and_its_file_is_left_alone(self):
        Image.new("RGBA", (4, 2), (255, 255, 255, 128)).save(self.folder / "dot.png")
        original = (self.folder / "dot.png").read_bytes()
        for make in (self.lone_plist, self.lone_pex):
            name = make((770, 1), np.ones(4), np.ones(4))
            self.assertEqual(self.call("import", name, "-o", "dot.json")[0], 0)
            for effect in (name, "dot.json"):
                self.assertEqual(list(self.pixel(effect)), [40 + 64, 90 + 64, 140 + 64])
            self.assertEqual((self.folder / "dot.png").read_bytes(), original)

    def test_a_particle_is_as_bright_as_in_cocos2d_and_starling(self):
        for make in (self.lone_plist, self.lone_pex):
            for factors in ((770, 1), (1, 1), (770, 772), (772, 1), (770, 771), (772, 771), (0, 771), (0, 1)):
                self.assert_drawn_as(make(factors), factors, lambda color: color)
            # With these factors alone, the engines premultiply the particle's colour.
            self.assert_drawn_as(make((1, 771)), (1, 771), premultiplied)
            opaque = np.append(START[:3], 1), np.append(FINISH[:3], 1)
            self.assert_drawn_as(make((774, 771), *opaque), (774, 771), lambda color: color, *opaque)

    def test_an_effect_without_alpha_glows(self):
        start, finish = START * [1, 1, 1, 0], FINISH * [1, 1, 1, 0]
        for make in (self.lone_plist, self.lone_pex):
            for factors in ((1, 771), (772, 771), (1, 1)):
                self.assert_drawn_as(make(factors, start, finish), factors, lambda color: color, start, finish)
            self.assertIn("so the particles glow", self.convert(make((1, 771), start, finish))[1])

    def test_pixi_premultiplies_once(self):
        for mode, factors in (("normal", (1, 771)), ("add", (1, 1)), ("multiply", (774, 771))):
            name = self.pixi(("blendMode", {"blendMode": mode}), ("alphaStatic", {"alpha": 0.6}),
                             ("colorStatic", {"color": "#ffcc66"}), frequency=5)
            np.testing.assert_allclose(self.pixel(name), opengl(premultiplied(np.array([1, 0.8, 0.4, 0.6])), factors),
                                       atol=2, err_msg=mode)

    def test_every_pair_that_is_not_reproduced_is_named(self):
        every = (0, 1, 768, 769, 770, 771, 772, 773, 774, 775)
        exact = {(source, target) for source in (0, 1, 770) for target in (1, 771)} | {(774, 771)}
        for factors in ((source, target) for source in every for target in every):
            err = self.convert(self.lone_pex(factors, np.ones(4), np.ones(4)))[1]
            self.assertEqual(": %d with blendFuncDestination %d " % factors in err, factors not in exact, err)
        # In the engines, this multiply brightens as the particle fades.
        self.assertIn("774 with blendFuncDestination 771", self.convert(self.lone_plist((774, 771)))[1])
        self.assertEqual(json.loads(self.source("out.json"))["blend"], "multiply")


if __name__ == "__main__":
    unittest.main()
