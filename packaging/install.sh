#!/bin/sh
# Puts Bankshot in a Linux desktop's list of applications, for this user alone.
# In a release archive it installs the program that lies beside it; otherwise the one on the PATH.
set -eu
here=$(dirname "$0")
share=${XDG_DATA_HOME:-$HOME/.local/share}

if [ -f "$here/bankshot" ]; then
  program=$HOME/.local/bin/bankshot
  install -D "$here/bankshot" "$program"
elif ! program=$(command -v bankshot); then
  echo "bankshot is not on the PATH; run 'cargo install --locked --path .' first" >&2
  exit 1
fi
program=$(realpath -s "$program")

install -Dm644 "$here/bankshot.svg" "$share/icons/hicolor/scalable/apps/bankshot.svg"
mkdir -p "$share/applications"
# A desktop's PATH often lacks ~/.cargo/bin and ~/.local/bin, so the entry gives the whole path.
{
  grep -v 'Exec=' "$here/bankshot.desktop"
  printf 'Exec="%s"\nTryExec=%s\n' "$program" "$program"
} >"$share/applications/bankshot.desktop"
echo "Bankshot is in the list of applications, and runs $program"
