#!/usr/bin/env bash
# Prints the licences of all that is linked into a program, which must go with it. Run it at the root of the clone.
# usage: scripts/notices.sh PACKAGE
set -euo pipefail
printf '== Go\n\n'
cat "$(go env GOROOT)/LICENSE"
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "$1" | sort -u |
  while read -r module dir; do
    printf '\n== %s\n\n' "$module"
    find "$dir" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' -print0 | sort -z | xargs -0 -r cat
  done
printf '\n== The Go fonts\n\n'
cat "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
