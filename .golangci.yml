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
    - lll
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
    lll:
      line-length: 120
    modernize:
      disable: [slicesbackward] # it crashes on a loop that declares no counter
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way. A layer may import itself and those that it allows; docs/architecture.md has the order.
      rules:
        rules:
          list-mode: lax
          files: ["**/game/*.go", "**/games/**", "**/internal/rules/**", "!$test"]
          allow:
            - &rules github.com/playfield/playfield/internal/rules/
          deny:
            - &upwards {pkg: github.com/playfield/playfield/internal, desc: imports point down the layers}
            - {pkg: math/rand, desc: use game.Rand}
            - {pkg: crypto/rand, desc: use game.Rand}
            - {pkg: time, desc: rules have no clock}
            - {pkg: os, desc: rules do no I/O}
            - {pkg: net, desc: rules do no I/O}
        base:
          list-mode: lax
          files: ["**/internal/base/**", "!$test"]
          allow: [*rules, &base github.com/playfield/playfield/internal/base]
          deny: [*upwards]
        play:
          list-mode: lax
          files: ["**/internal/play/**", "!$test"]
          allow: [*rules, *base, &play github.com/playfield/playfield/internal/play]
          deny: [*upwards]
        agents:
          list-mode: lax
          files: ["**/internal/agents/**", "!$test"]
          allow: [*rules, *base, *play, &agents github.com/playfield/playfield/internal/agents]
          deny: [*upwards]
        contest:
          list-mode: lax
          files: ["**/internal/contest/**", "!$test"]
          allow: [*rules, *base, *play, *agents, &contest github.com/playfield/playfield/internal/contest]
          deny: [*upwards]
        studio:
          list-mode: lax
          files: ["**/internal/studio/**", "!$test"]
          allow: [*rules, *base, *play, *agents, *contest, &studio github.com/playfield/playfield/internal/studio]
          deny: [*upwards]
        pages:
          list-mode: lax
          files: ["**/internal/pages/**", "!$test"]
          allow: [*rules, *base, *play, *agents, *contest, *studio, &pages github.com/playfield/playfield/internal/pages]
          deny: [*upwards]
        serve:
          list-mode: lax
          files: ["**/internal/serve/**", "!$test"]
          allow: [*rules, *base, *play, *agents, *contest, *studio, *pages, &serve github.com/playfield/playfield/internal/serve]
          deny: [*upwards]
        live:
          list-mode: lax
          files: ["**/internal/play/{replay,table,page,live}/*.go", "!$test"]
          deny:
            - {pkg: net, desc: live play has no transport}
            - {pkg: github.com/coder/websocket, desc: live play has no transport}
            - {pkg: os, desc: live play has no storage}
            - {pkg: database, desc: live play has no storage}
            - {pkg: github.com/playfield/playfield/internal/base/files, desc: live play has no storage}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [lll], path: _test\.go$, source: '^.{0,140}$'} # a test's rows may run a little longer

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
