<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-rwx">
    <comment>RenderWare script</comment>
    <sub-class-of type="text/plain"/>
    <icon name="rwxview"/>
    <glob pattern="*.rwx"/>
  </mime-type>
  <mime-type type="model/x-xpgl">
    <comment>XPGL model</comment>
    <sub-class-of type="text/plain"/>
    <icon name="rwxview"/>
    <glob pattern="*.xpgl"/>
  </mime-type>
</mime-info>
