"""A small window from which the file named on the command line can be dragged."""

import pathlib
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

uri = pathlib.Path(sys.argv[1]).as_uri()
button = Gtk.Button(label="Drag")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", lambda _button, _context, data, *_: data.set_uris([uri]))
window = Gtk.Window(title="drag-source", default_width=100, default_height=80)
window.add(button)
window.show_all()
Gtk.main()
