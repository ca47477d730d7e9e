version: "2"
linters:
  default: standard
  enable: [errorlint, unconvert, unparam, wastedassign, copyloopvar, usetesting]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
