#!/bin/sh
# Adds the StemmaGUI in this folder to one user's menu, and lets it open .stemma files.
# With --remove, takes that back. The folder itself stays where it is.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/stemmagui.desktop
type=$data/mime/packages/stemmagui.xml
icon=$data/icons/hicolor/scalable/apps/stemmagui.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    done="StemmaGUI has left the applications menu."
elif [ -x "$here/stemmagui" ]; then
    install -D -m 644 "$here/stemmagui.xml" "$type"
    install -D -m 644 "$here/_internal/stemmagui/resources/icon.svg" "$icon"
    mkdir -p "$data/applications"
    # A desktop entry escapes these signs twice: once as a string, once as a command.
    quoted=$(printf %s "$here/stemmagui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/stemmagui.desktop"; printf 'Exec="%s" %%F\n' "$quoted"; } >"$entry"
    done="StemmaGUI is in the applications menu. Keep this folder where it is."
else
    echo "Run the install.sh that lies beside the built program." >&2
    exit 1
fi

if command -v update-mime-database >/dev/null && [ -d "$data/mime/packages" ]; then
    update-mime-database "$data/mime"
fi
if command -v update-desktop-database >/dev/null && [ -d "$data/applications" ]; then
    update-desktop-database "$data/applications"
fi
echo "$done"
