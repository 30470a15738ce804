# What `make perf-gate` times `dacey solve` on: each way of solving, for some tens of milliseconds.
bench:
  workloads:
    - {name: mixed-20, generate: {family: mixed, cases: 200000, size: 20}}
    - {name: critical-20, generate: {family: critical, cases: 100000, size: 20}}
    - {name: maze-20, generate: {family: maze, cases: 100000, size: 20}}
    - {name: critical-1000, generate: {family: critical, cases: 40, size: 1000}}
    - {name: maze-1000, generate: {family: maze, cases: 20, size: 1000}}
