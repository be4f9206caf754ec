<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-weft-project">
    <comment>Weft project</comment>
    <icon name="weft"/>
    <glob pattern="*.weft"/>
    <magic><match type="string" offset="0" value="\x89WEFT\r\n\x1a"/></magic>
  </mime-type>
  <mime-type type="text/x-weft-lesson">
    <comment>Weft lesson</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lesson"/>
  </mime-type>
  <mime-type type="application/graphml+xml">
    <comment>GraphML graph</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.graphml"/>
  </mime-type>
  <mime-type type="application/gexf+xml">
    <comment>GEXF graph</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.gexf"/>
  </mime-type>
</mime-info>
