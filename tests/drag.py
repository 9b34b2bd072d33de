"""Opens a small window named drag-source, from which the file on the command line can be dragged."""

import pathlib
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk


def send_file(_button, _context, selection, _info, _time, path):
    selection.set_uris([path.as_uri()])


def main():
    path = pathlib.Path(sys.argv[1])

    button = Gtk.Button(label="Drag")
    button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
    button.drag_source_add_uri_targets()
    button.connect("drag-data-get", send_file, path)

    window = Gtk.Window(title="drag-source", default_width=100, default_height=80)
    window.add(button)
    window.show_all()
    Gtk.main()


if __name__ == "__main__":
    main()
