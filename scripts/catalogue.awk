# Prints a line per file of the model catalogue: MODEL STARTER BYTES SHA256 PATH.
# It stands in for jq, and relies on the catalogue's layout: one key a line, a model's own keys
# before its files, and each file as name, bytes, sha256.
{
  key = value = $0
  sub(/^[ ]*"/, "", key)
  sub(/".*/, "", key)
  sub(/^[^:]*:[ ]*"?/, "", value)
  sub(/"?,?\r?$/, "", value)
}
key == "repository" { model = field["name"] }
{ field[key] = value }
key == "sha256" {
  path = field["repository"] "/resolve/" field["revision"] "/" field["name"]
  print model, field["starter"], field["bytes"], value, path
}
