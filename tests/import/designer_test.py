"""The rarer parts of Particle Designer's formats, plist and pex."""

import math
import subprocess
import unittest

from foreign import PEX, ForeignTest, image_bytes


class DesignerTest(ForeignTest):
    def test_the_launch_replaces_the_first_rotation_and_the_spin_stays(self):
        flagged = self.source(self.plist(rotationStart=30, angle=60)).replace(
            "</dict>", "<key>rotationIsDir</key><true/></dict>")
        for p in self.particles(self.put("flagged.plist", flagged), 1.5):
            self.assert_near(p, rotation=60 - (90 - 30) * p["age"] / 2)
        for p in self.particles(self.plist(rotationIsDir="true", rotationEnd=0, angle=60), 1.5):
            self.assert_near(p, rotation=60)

    def test_radius_mode_has_no_launch_to_face(self):
        for p in self.particles(self.plist(emitterType=1, maxRadius=100, rotationIsDir=1), 1.5):
            self.assert_near(p, rotation=-45 * p["age"])

    def test_a_speed_below_0_flies_backwards_and_still_faces_the_angle(self):
        name = self.plist(speed=-100, gravityx=0, gravityy=0, rotationIsDir=1, rotationEnd=0)
        for p in self.particles(name, 1.5):
            self.assert_near(p, x=0, y=-p["age"])
            self.assertAlmostEqual(math.remainder(p["rotation"] - 90, 360), 0, delta=1e-3)

    def test_a_stated_rate_wins_over_the_pool(self):
        self.assertAlmostEqual(len(self.particles(self.plist(emissionRate=10), 5)), 20, delta=1)

    def test_a_rate_that_cocos2d_ignores_gets_a_note_if_it_matters(self):
        _, err = self.convert(self.plist(emissionRate=10), "--strict")
        self.assertRegex(err, "note: more.plist: emissionRate: .* ignore")
        for same in 0, 50:  # 100 particles that live for 2 s.
            self.assertEqual(self.convert(self.plist(emissionRate=same))[1], "")

    def pex(self, flag, angle=270, gravity=200, more=""):
        text = self.source(PEX).replace('"270.0"', f'"{angle}"').replace('y="200.0"', f'y="{gravity}"')
        flag = "" if flag is None else f'<yCoordFlipped value="{flag}"/>'
        return self.put("more.pex", text.replace('<yCoordFlipped value="-1"/>', flag + more))

    def test_a_pex_whose_up_is_in_doubt_gets_a_note_and_loses_nothing(self):
        for flag, cause, gravity in (None, "absent", -2), (1, "Starling ignores it", 2):
            effect, err = self.convert(self.pex(flag), "--strict")
            self.assertRegex(err, f"note: more.pex: yCoordFlipped: .*{cause}.*--flip-y")
            self.assertEqual(effect["gravity"][1], gravity)
            self.assertIn("--flip-y", self.call("sample", "more.pex", "--at", 1)[2])
            effect, err = self.convert("more.pex", "--flip-y")
            self.assertEqual((effect["gravity"][1], err), (-gravity, ""))

    def test_only_a_pex_with_an_up_and_a_down_gets_that_note(self):
        everywhere = '<angleVariance value="180"/>'
        turning = everywhere + '<tangentialAcceleration value="5"/>'
        for angle, gravity, more, has_note in [(0, 0, "", False), (270, 0, everywhere, False),
                                               (270, 0, "", True), (0, 1, "", True),
                                               (0, 0, turning, True)]:
            for flag in None, 1:
                _, err = self.convert(self.pex(flag, angle, gravity, more))
                self.assertEqual("--flip-y" in err, has_note, (angle, gravity, more))

    def test_a_kept_size_is_drawn_once(self):
        name = self.plist(finishParticleSize=-1, startParticleSizeVariance=20)
        early, late = ([p["width"] for p in self.particles(name, time)] for time in (1, 1.9))
        self.assertEqual(early, late[:len(early)])
        self.assertTrue(0.2 <= min(late) < 0.25 and 0.55 < max(late) <= 0.6, (min(late), max(late)))

    def test_a_flipped_plist_turns_the_other_way_in_radius_mode(self):
        name = self.plist(emitterType=1, maxRadius=100, minRadius=100, rotatePerSecond=60,
                          yCoordFlipped=-1)
        for p in self.particles(name, 1.5):
            angle = math.radians(90 + 60 * p["age"])
            self.assert_near(p, x=-math.cos(angle), y=math.sin(angle))

    def test_values_out_of_range_are_listed(self):
        _, err = self.convert(self.plist(
            emitterType=1, minRadius=-1, maxRadiusVariance=5, startColorRed=2, finishColorBlue=-1,
            finishParticleSize=-1, startParticleSizeVariance=50, blendFuncDestination=769))
        for loss in ("maxRadiusVariance: radii below 0", "startColorRed: 2 is", "finishColorBlue: -1 is",
                     "startParticleSizeVariance: sizes below 0", "769 is drawn as additive"):
            self.assertIn(loss, err)
        self.assertIn("0 is drawn as alpha", self.convert(self.plist(blendFuncDestination=0))[1])

    def test_a_pex_names_its_own_keys_in_a_loss(self):
        text = self.source(PEX).replace('name="dot.png"/>', 'name="gone.png" tint="1"><a/></texture>')
        _, err = self.convert(self.put("more.pex", text))
        self.assertIn(': texture: there is no "gone.png"', err)
        self.assertIn("texturetint: not known", err)

    def test_xml_that_is_no_effect_is_refused(self):
        many = "".join(f'<a{i} x="1" y="1"/>' for i in range(600))
        for text, cause in (("<svg/>", "this XML is no effect"), ("<", "cut short"),
                            (f"<particleEmitterConfig>{many}</particleEmitterConfig>", "1024 keys")):
            self.assert_fails(1, ["import", self.put("bad.xml", text)], cause)
        self.assert_fails(1, ["import", self.plist(particleLifespan=0)], "particleLifespan is 0")
        self.assert_fails(1, ["import", "absent.plist"], "absent.plist: ")

    def test_an_effect_from_a_pipe_opens_without_its_texture(self):
        text = self.source(self.embedding(image_bytes("PNG")))
        with self.start("show", "/dev/stdin", stdin=subprocess.PIPE) as process:
            out, err = process.communicate(text.encode())
        self.assertEqual(process.returncode, 0, err)
        self.assertIn(b"comes through a pipe", err)
        self.assertNotIn(b"stdin", out.split(b'"sprite"')[1])


if __name__ == "__main__":
    unittest.main()
