#!/bin/sh
# Installs SWI-Prolog with the system's package manager, unless it is there already.
command -v swipl >/dev/null && exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo "
if command -v brew >/dev/null; then
    install="brew install swi-prolog"
elif command -v apt-get >/dev/null; then
    install="${as_root}apt-get update -qq && ${as_root}apt-get install -y -qq swi-prolog-nox"
elif command -v dnf >/dev/null; then
    install="${as_root}dnf install -y pl"
elif command -v pacman >/dev/null; then
    install="${as_root}pacman -S --noconfirm swi-prolog"
else
    echo "SWI-Prolog is missing. Install it with: conda install -c conda-forge swi-prolog" >&2
    exit 1
fi

echo "SWI-Prolog is missing; installing it with: $install" >&2
DEBIAN_FRONTEND=noninteractive sh -c "$install" >&2 && command -v swipl >/dev/null && exit 0
echo "Could not install SWI-Prolog. Run: $install" >&2
exit 1
