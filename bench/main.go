// Command bench measures simbias beside its peers in one run, and prints a Markdown table.
// Run it with ./build.sh bench [-rounds N] [-only WORD], on a quiet machine.
//
// Times drift on a shared machine and ratios hold, so the measurements take
// turns over several rounds, and the best of each counts.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"

	"simbias/core/numeral"
)

// A measurement is a rate: higher is faster.
type measurement struct {
	name, unit string
	take       func() (float64, error)
	best       float64
	// once keeps a measurement that takes minutes to the first round.
	once bool
}

// A comparison is a row of the table. Its target is the least ratio that we aim for, or 0.
type comparison struct {
	work       string
	ours, peer *measurement
	target     float64
}

const standard = "bias-scale=fan-in"

var otherNetworks = []struct {
	name, query string
	target      float64
}{
	{"ten tanh layers", "activation=tanh&shape=7,40,40,40,40,40,40,40,40,40,40,1", 3},
	{"10 inputs", "shape=10,40,40,1", 3},
	{"erf", "activation=erf", 1.5},
	{"leaky", "activation=leaky", 1.5},
	{"gelu", "activation=gelu", 1.5},
	{"sin", "activation=sin", 1.5},
	{"sign", "activation=sign", 1.5},
	{"linear", "activation=linear", 1.5},
	{"residual links", "residual=on", 1.5},
	{"layer norm", "norm=layer", 1.5},
	{"transformer 7,16,16,1", "net=transformer&shape=7,16,16,1", 0},
}

func comparisons(p *page) []comparison {
	numpy, batched := numpySample("NumPy, best batch size", standard), numpySample("NumPy, batches of 256", standard+"&batch=256")
	one, command := p.sample("page, one worker", standard+"&workers=1&view=table"), commandSample(standard)
	epoch := peer("NumPy", "epochs/s", "train.py", "seconds_per_epoch")
	rows := []comparison{
		{"`sample` 7,40,40,1", one, batched, 4},
		{"`sample` 7,40,40,1", one, numpy, 4},
		{"`sample` 7,40,40,1", command, batched, 8},
		{"`sample` 7,40,40,1", command, numpy, 8},
		{"`sample` 7,40,40,1", one, p.plainJavaScript(), 0},
		{"`sample` by class, beside plain counts", p.sample("page, one worker", standard+"&symmetry=on&workers=1&view=table"), one, 0.8},
		{"`sample` by class, beside plain counts", commandSample(standard + "&symmetry=on"), command, 0.8},
		{"`sample`, two workers", p.sample("page", standard+"&workers=2&view=table"), one, 1.7},
		{"`sample`, two plots live", p.sample("page", standard+"&workers=1&figure=rank,simplicity"), one, 0.85},
		{"merge alone", goBenchmark("./core/tally", "Merge", "draws/s", true), one, 16},
	}
	rows = append(rows, pictureComparisons(p)...)
	for _, other := range otherNetworks {
		query := standard + "&" + other.query
		rows = append(rows, comparison{"`sample`, " + other.name, p.sample("page", query+"&workers=1&view=table"), numpySample("NumPy, best batch size", query), other.target})
	}
	return append(rows,
		comparison{"`bound` fc, m = 2,000, kernel and EP", p.bound("m=2000"), numpyGP("fc", 2000), 0.5},
		comparison{"`bound` fc, m = 10,000, kernel and EP", once(p.bound("m=10000")), once(numpyGP("fc", 10000)), 0},
		comparison{"CNN kernel, m = 500", p.bound("net=cnn&m=500"), numpyGP("cnn", 500), 3},
		comparison{"first point at 5 Mbit/s", p.firstPoint(), transfer(3.6e6), 0},
		comparison{"training epoch, 784,784,1", goBenchmark("./core/train", "Epoch", "epochs/s", true), epoch, 0},
		comparison{"training epoch, 784,784,1", goBenchmark("./core/train", "Epoch", "epochs/s", false), epoch, 0},
	)
}

func once(m *measurement) *measurement {
	m.once = true
	return m
}

func main() {
	rounds := flag.Int("rounds", 3, "how often each measurement is taken")
	only := flag.String("only", "", "measure only the rows whose work has this text")
	flag.Parse()
	if err := run(*rounds, *only); err != nil {
		log.Fatal(err)
	}
}

func run(rounds int, only string) error {
	p, stop, err := openPage()
	if err != nil {
		return err
	}
	defer stop()
	rows := slices.DeleteFunc(comparisons(p), func(c comparison) bool { return !strings.Contains(c.work, only) })
	for round := range rounds {
		taken := map[*measurement]bool{}
		for _, row := range rows {
			for _, m := range []*measurement{row.ours, row.peer} {
				if taken[m] || m.once && round > 0 {
					continue
				}
				taken[m] = true
				rate, err := m.take()
				if err != nil {
					return fmt.Errorf("%s, %s: %w", row.work, m.name, err)
				}
				m.best = max(m.best, rate)
				log.Printf("round %d: %s, %s: %s", round+1, row.work, m.name, m.format(rate))
			}
		}
	}

	fmt.Printf("%s, %d cores, %s; one thread each unless the row says otherwise; best of %d.\n\n", runtime.GOARCH, runtime.NumCPU(), p.version, rounds)
	fmt.Println("| Work | simbias | Peer | Times as fast | Target |\n|---|---|---|---|---|")
	for _, row := range rows {
		ratio, target := row.ours.best/row.peer.best, ""
		if row.target > 0 {
			target = fmt.Sprintf("%v, %s", row.target, map[bool]string{true: "met", false: "**missed**"}[ratio >= row.target])
		}
		fmt.Printf("| %s | %s: %s | %s: %s | %.2f | %s |\n", row.work,
			row.ours.name, row.ours.format(row.ours.best), row.peer.name, row.peer.format(row.peer.best), ratio, target)
	}
	return nil
}

// perRun is the unit of a measurement that is better read as the seconds of one run.
const perRun = "runs/s"

func (m *measurement) format(rate float64) string {
	if m.unit == perRun {
		return numeral.Number(1/rate) + " s"
	}
	return numeral.Number(rate) + " " + m.unit
}
