package agreement

import (
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/internal/job"
)

// A labelling has bit i set if input i gets label 1.
type labelling [2]uint64

func (l labelling) at(i int) bool { return l[i/64]>>(i%64)&1 == 1 }

type drawInput struct {
	net            model.Spec
	images         []float32 // or none, for all Boolean inputs
	seed, from, to uint64
}

var drawTask = job.Define("agreement.draw", func(in drawInput, _ job.Reporter) ([]labelling, error) {
	label, err := sampler.OnInputs(in.net, in.images)
	found := make([]labelling, in.to-in.from)
	for i := 0; i < len(found) && err == nil; i++ {
		err = label(in.seed, in.from+uint64(i), found[i][:])
	}
	return found, err
})
