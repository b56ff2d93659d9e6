// Package sample is the experiment that draws networks from a prior and counts
// the Boolean functions that they compute.
package sample

import (
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
)

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:      "sample",
	Menu:      "Sample",
	Title:     "Which functions do random networks compute?",
	Blurb:     "Draw networks at random, and count how often each Boolean function comes up.",
	Keys:      slices.Concat(curveKeys, runKeys, experiment.NetworkKeys(drawKey)),
	Presets:   slices.Concat(paperPriors, figurePresets, failingPriors, otherNetworks, otherFigures, variedPresets),
	Variation: variation,
	New:       newRun,
	Merge:     joinShards,
}

// curveKeys, with the seed, decide what is drawn. A pinned run has its own.
var curveKeys = append([]settings.Key{
	{
		Name: "draws", Label: "Networks to draw", Kind: settings.Count, Default: "2e6", Min: 1, Max: 1e13, Control: settings.WorkControl,
		Help: "How many networks to draw. Each tenfold adds a decade to the plot, and raising it goes on with the run.",
		When: drawsNetworks,
	},
	symmetryKey,
}, withFiles(experiment.PriorKeys)...)

var runKeys = []settings.Key{
	{
		Name: "measure", Label: "Complexity measure", Kind: settings.Choice, Default: complexity.Measures[0].Name, Choices: measureNames(), Advanced: true,
		Help: "The horizontal axis of the plot of probability against complexity.",
	},
	{
		Name: "paper-line", Label: "The paper's line", Kind: settings.Choice, Default: "off", Choices: []string{"off", "on"}, Plain: true, Advanced: true,
		Help: "Adds the simplicity bound that the paper drew for its uniform prior: LZ complexity, 7 inputs.",
		When: func(v settings.Values) bool {
			return v.Text("measure") == "lz" && !readsFile(v) && priorOf(v).inputs() == paperInputs
		},
	},
	experiment.Target.WithHelp("A function of your own to look for: bits, a formula such as x1 & !x2 | x3, or a name such as parity.").Folded(),
	{
		Name: "pins", Label: "Pinned runs", Kind: settings.Text, Control: settings.PinsControl, Check: checkPins, Allowed: allowedPins, Items: PinLabels,
		Help: "Other runs to overlay, up to six. Keys that one leaves out have their defaults, but draws, symmetry and seed follow the main run.",
	},
	{
		Name: "memory", Label: "Memory (MB)", Kind: settings.Real, Default: "224", Min: 0.01, Max: 32768, Advanced: true, Plain: true,
		Help: "Once the counts fill this much memory, the rarest functions are sampled and their number is estimated.",
	},
	{
		Name: "shard", Kind: settings.Text, Control: settings.NoControl, Check: checkShard, Allowed: allowedShards,
		Help: "Makes only slice i of n of the draws, for simbias merge to join.",
	},
}

// presentationKeys change what is shown of the counts, and not the counts.
var presentationKeys = []string{"measure", "paper-line", "target"}

func measureNames() []string {
	names := make([]string, len(complexity.Measures))
	for i, m := range complexity.Measures {
		names[i] = m.Name
	}
	return names
}

// A plan is the settings, read and checked against each other.
type plan struct {
	values    settings.Values
	main      order
	pins      []order
	labels    []string // of the main run, and then of the pins
	memory    int64
	shard     shard
	measure   complexity.Measure
	paperLine bool
	target    boolfn.Table // empty if there is none
}

func planOf(v settings.Values) (p plan, err error) {
	p = plan{
		values:  v,
		main:    orderOf(v),
		memory:  int64(v.Float("memory") * (1 << 20)),
		measure: measureNamed(v.Text("measure")),
	}
	p.paperLine = v.Text("paper-line") == "on" && p.measure.Name == "lz" && p.main.inputs() == paperInputs
	if err := p.main.check(); err != nil {
		return p, err
	}
	if text := v.Text("target"); text != "" {
		if p.target, err = boolfn.ParseTarget(text, p.main.inputs()); err != nil {
			return p, err
		}
	}
	if p.main.isFile() {
		p.target = boolfn.Table{} // until the file has told its length
		if v.Text("symmetry") == "on" {
			return p, invalid.Errorf("symmetry", "nothing says that the map behind a file treats its inputs alike; use off")
		}
		if v.Text("shard") != "" {
			return p, invalid.Errorf("shard", "a file is read whole; leave out shard")
		}
	}
	pins := pinsOf(v)
	p.labels = describe(append([]settings.Values{v}, pins...))
	for i, pin := range pins {
		p.pins = append(p.pins, orderOf(pin))
		if err := p.pins[i].check(); err != nil {
			return p, invalid.Errorf("pins", "in pinned run %d, %v", i+1, err)
		}
	}
	if p.shard, _ = parseShard(v.Text("shard")); p.shard.of > 1 && len(pins) > 0 {
		return p, invalid.Errorf("shard", "a run with pins cannot be split; leave out pins, and add them to the merged run")
	}
	p.main.first, p.main.end = p.shard.slice(p.main.end)
	return p, nil
}

func measureNamed(name string) complexity.Measure {
	return complexity.Measures[slices.Index(measureNames(), name)]
}
