// Package catalog lists the experiments that the page and the command offer.
package catalog

import (
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/agreement"
	"simbias/core/experiment/bound"
	"simbias/core/experiment/compare"
	"simbias/core/experiment/complexity"
	"simbias/core/experiment/csr"
	"simbias/core/experiment/globe"
	"simbias/core/experiment/learn"
	"simbias/core/experiment/plane"
	"simbias/core/experiment/probability"
	"simbias/core/experiment/sample"
	"simbias/core/invalid"
)

// All is in the order of the page's menu. The first is the front door.
var All = []*experiment.Spec{
	sample.Spec,
	globe.Spec,
	plane.Spec,
	complexity.Spec,
	probability.Spec,
	agreement.Spec,
	bound.Spec,
	learn.Spec,
	compare.Spec,
	csr.Spec,
}

// ForData takes a user's files when the experiment on screen cannot read them.
var ForData = bound.Spec

// Find returns the experiment with that name.
func Find(name string) (*experiment.Spec, error) {
	names := make([]string, len(All))
	for i, spec := range All {
		if spec.Name == name {
			return spec, nil
		}
		names[i] = spec.Name
	}
	return nil, invalid.Errorf("experiment", "%s is not allowed; use one of %s", invalid.Quote(name), strings.Join(names, ", "))
}
