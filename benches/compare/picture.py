"""Has F3D draw a model as a 512 x 512 PNG, with no window: picture.py MODEL PNG."""

import sys

import f3d

engine = f3d.Engine.create_egl()
engine.window.size = 512, 512
engine.scene.add(sys.argv[1])
engine.window.render_to_image().save(sys.argv[2])
