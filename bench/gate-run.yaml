# What `make perf-gate` times `dacey run` on: trees of contest-size files with their answers.
bench:
  workloads:
    - {name: mixed-15, generate: {family: mixed, cases: 15, size: 20, files: 5000}}
    - {name: maze-15, generate: {family: maze, cases: 15, size: 20, files: 5000}}
    - {name: mixed-100, generate: {family: mixed, cases: 100, size: 20, files: 2000}}
    - {name: maze-100, generate: {family: maze, cases: 100, size: 20, files: 2000}}
