version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    gocognit:
      min-complexity: 35
    errcheck:
      exclude-functions:
        - (*os.File).Close
        # They write to buffers, whose Flush reports the error, or to stderr.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    # Imports run one way, in the order of the table in docs/architecture.md.
    depguard:
      rules:
        physics:
          files: ["${base-path}/physics/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: physics imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/physics
        objectives:
          files: ["${base-path}/objectives/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: objectives imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
        search:
          files: ["${base-path}/search/**", "!$test", "!**/routetest/**"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: search imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
            - github.com/hopsolve/hopsolve/search
        # These parts of the route search are for any game.
        game-free:
          files:
            - "**/search/internal/beam/*.go"
            - "**/route/{hop,terrain}/*.go"
            - "**/route/{find,giveup,explore,frontier,refine,learn,logbook}.go"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/hopsolve/hopsolve/physics/cs16, desc: a game lies behind the seam }
            - { pkg: github.com/hopsolve/hopsolve/physics/server, desc: a game lies behind the seam }
            - { pkg: github.com/hopsolve/hopsolve/search/internal/exact, desc: a game lies behind the seam }
            - { pkg: github.com/hopsolve/hopsolve/search/internal/strafe, desc: a game lies behind the seam }
            - { pkg: github.com/hopsolve/hopsolve/search/internal/route/rules, desc: a game lies behind the seam }
        results:
          files: ["${base-path}/results/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: results imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
            - github.com/hopsolve/hopsolve/search
            - github.com/hopsolve/hopsolve/results
        app:
          files: ["${base-path}/internal/app/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: internal/app imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
            - github.com/hopsolve/hopsolve/search
            - github.com/hopsolve/hopsolve/results
            - github.com/hopsolve/hopsolve/internal/app
            - github.com/hopsolve/hopsolve/examples

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
