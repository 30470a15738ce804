# The measurements. Included by the top Makefile. Run nothing else while they run.

.PHONY: bench bench-chart bench-outputs bench-judge bench-stress bench-plugin bench-library \
	bench-gate bench-instructions bench-stored perf-gate

bench: $(DACEY) ## measure the speed figures of docs/performance.md
	bench/trees.sh $(DACEY)
	bench/steps.sh $(DACEY)
	bench/speed.sh $(DACEY)

bench-chart: $(DACEY) ## redraw the README's chart
	$(DACEY) bench --svg docs/bench.svg

bench-outputs: $(DACEY) ## measure what --verdicts and --write-answers add to a run
	bench/outputs-cost.sh $(DACEY)

bench-judge: $(DACEY) ## measure judge against xargs
	CC='$(CC)' bench/judge-speed.sh $(DACEY)

bench-stress: $(DACEY) ## measure how soon stress finds and shrinks each fixture's bug
	CC='$(CC)' bench/stress-speed.sh $(DACEY)

bench-plugin: $(DACEY) ## measure a solver against itself as a plug-in
	CC='$(CC)' bench/plugin-cost.sh $(DACEY)

bench-library: all ## measure the batch calls of C and Python against dacey_solve_text
	/usr/bin/python3 -m pip install -q --no-build-isolation --upgrade --target $(BUILD)/python .
	PYTHONPATH=$(BUILD)/python /usr/bin/python3 bench/library.py $(DACEY) $(BUILD)/$(SONAME)

bench-gate: $(DACEY) ## measure how often gate is right
	bench/gate-accuracy.py $(DACEY) $(BUILD)/gates.jsonl

bench-instructions: $(DACEY) ## measure how often gate is right when it counts instructions
	CC='$(CC)' bench/instruction-accuracy.sh $(DACEY)

bench-stored: all ## measure how often compare and trend are right, idle and under load
	CC='$(CC)' bench/stored-accuracy.sh $(DACEY) 40 0
	CC='$(CC)' bench/stored-accuracy.sh $(DACEY) 40 8

BASE ?= HEAD
export BASE

perf-gate: $(DACEY) ## fail if the working tree is slower than the revision BASE
	CC='$(CC)' CFLAGS='$(CFLAGS)' bench/perf-gate.sh $(DACEY) "$$BASE"
