version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - funlen
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    funlen:
      lines: 80
      statements: 55
    modernize:
      disable: [slicesbackward] # it crashes on a loop that declares no counter
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way: rules, then play, then front ends.
      rules:
        rules:
          list-mode: lax
          files: ["**/game/*.go", "**/games/**", "!$test"]
          allow:
            - github.com/playfield/playfield/internal/rules/feature
            - github.com/playfield/playfield/internal/rules/snapshot
            - github.com/playfield/playfield/internal/rules/spec
            - github.com/playfield/playfield/internal/rules/wire
          deny:
            - {pkg: github.com/playfield/playfield/internal, desc: rules know nothing of play or front ends}
            - {pkg: math/rand, desc: use game.Rand}
            - {pkg: crypto/rand, desc: use game.Rand}
            - {pkg: time, desc: rules have no clock}
            - {pkg: os, desc: rules do no I/O}
            - {pkg: net, desc: rules do no I/O}
        play:
          list-mode: lax
          files: ["**/internal/**", "!**/internal/cli/**", "!**/internal/serve/web/**", "!$test"]
          deny:
            - {pkg: github.com/playfield/playfield/internal/cli, desc: front ends come last}
            - {pkg: github.com/playfield/playfield/internal/serve/api, desc: front ends come last}
            - {pkg: github.com/playfield/playfield/internal/serve/mcp, desc: front ends come last}
            - {pkg: github.com/playfield/playfield/internal/serve/web, desc: front ends come last}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
