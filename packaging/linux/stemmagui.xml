<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stemmagui-project">
    <comment>StemmaGUI project</comment>
    <icon name="stemmagui"/>
    <glob pattern="*.stemma"/>
  </mime-type>
</mime-info>
