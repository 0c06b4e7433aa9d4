#!/usr/bin/env bash
# How many of their top 100 terms the forms of one text share: benchmarks/formats.sh FOLDER_OF_MARKDOWN
# Needs pandoc, LibreOffice and a Chinese font.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for file in "$1"/*.md; do cat "$file"; printf '\n\n'; done > "$work/a.md"
cd "$work"
convert() { pandoc --quiet --from markdown+east_asian_line_breaks a.md "$@"; }
convert -o a.docx
convert -o a.html --standalone --mathml --metadata pagetitle=a
soffice --headless --convert-to pdf a.docx > /dev/null 2>&1
iconv -c -f utf-8 -t gbk a.md > a.txt || true

forms=(md docx pdf html txt)
for form in "${forms[@]}"; do crfterm extract "a.$form" --top 100 | tail -n +2 | cut -f 1 | sort > "$form.terms"; done
for one in "${forms[@]}"; do
  printf '%s' "$one"
  for other in "${forms[@]}"; do printf '\t%s' "$(comm -12 "$one.terms" "$other.terms" | wc -l)"; done
  echo
done
