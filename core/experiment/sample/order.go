package sample

import (
	"math"
	"reflect"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/sampler"
	"simbias/core/settings"
	"simbias/core/symmetry"
	"simbias/core/tally"
)

// A prior is what the draws depend on: a network and a seed, and the moves by which they are sorted into classes.
type prior struct {
	model.Design
	seed  uint64
	group symmetry.Group // the zero one if functions are counted
	// path, with no layers and no inputs, names the file that is read in place of drawing.
	path string
}

func priorOf(v settings.Values) prior {
	if readsFile(v) {
		return prior{Design: model.Design{Net: fileNet}, seed: v.Uint64("seed"), path: v.Text(outputsKey.Name)}
	}
	p := prior{Design: experiment.ReadNetwork(v, model.Shape{}, 0), seed: v.Uint64("seed")}
	if v.Text("symmetry") == "on" {
		p.group = groupOf(p.Design)
	}
	return p
}

func (p prior) isFile() bool { return p.Net == fileNet }

// space is what the draws are counted as. A file's is a stand-in until it is open.
func (p prior) space() tally.Space {
	if p.isFile() {
		return tally.Space{Length: 1 << paperInputs}
	}
	return tally.Space{Length: 1 << p.inputs(), Group: p.group}
}

func (p prior) equal(other prior) bool { return reflect.DeepEqual(p, other) }

func (p prior) inputs() int { return p.Inputs.Len() }

func (p prior) check() error {
	if p.isFile() {
		if p.path == "" {
			return invalid.Errorf(outputsKey.Name, "net=file needs a file of outputs: one string of bits a line, or a table of function and count")
		}
		return nil
	}
	if err := p.Check(); err != nil {
		return err
	}
	return sampler.Check(p.Spec())
}

// An order asks for the draws of a prior that are numbered from first up to, but without, end.
type order struct {
	prior
	first, end uint64
}

func orderOf(v settings.Values) order {
	if readsFile(v) {
		return order{prior: priorOf(v)}
	}
	return order{priorOf(v), 0, v.Uint64("draws")}
}

func (o order) is(other order) bool { return reflect.DeepEqual(o, other) }

func (o order) check() error {
	if most := tally.MaxScore / o.group.Order(); o.end > most {
		return invalid.Errorf("draws", "by class, with %d inputs, use at most %s", o.inputs(), numeral.Whole(most))
	}
	return o.prior.check()
}

func (o order) size() uint64 { return o.end - o.first }

// mostBytes is what the counts would take if no function came up twice.
func (o order) mostBytes() float64 {
	if o.isFile() {
		return math.Inf(1)
	}
	return float64(o.size()) * o.space().BytesEach()
}
