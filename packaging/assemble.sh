#!/bin/sh
# assemble.sh PROGRAM FOLDER: makes the folder that a release archive holds, for this system.
# Run it from the root of the checkout.
set -eu
program=$1
folder=$2

mkdir "$folder"
cp -R README.md LICENSE-* docs "$folder"
"$(command -v python3 || command -v python)" packaging/notices.py "$folder/THIRD-PARTY.txt"

case $(uname) in
  Darwin)
    app=$folder/Bankshot.app
    mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
    cp "$program" "$app/Contents/MacOS/bankshot"
    cp LICENSE-* "$folder/THIRD-PARTY.txt" "$app/Contents/Resources"
    sips -z 256 256 -s format icns packaging/bankshot.png --out "$app/Contents/Resources/bankshot.icns"
    version=$("$program" --version | cut -d ' ' -f 2)
    sed "s/@VERSION@/$version/" packaging/Info.plist >"$app/Contents/Info.plist"
    # With no signature at all, macOS calls a downloaded bundle damaged.
    codesign --force --sign - "$app"
    ln -s Bankshot.app/Contents/MacOS/bankshot "$folder/bankshot"
    ;;
  Linux) cp "$program" packaging/bankshot.desktop packaging/bankshot.svg packaging/install.sh "$folder" ;;
  *) cp "$program" "$folder" ;;
esac
