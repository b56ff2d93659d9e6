// Package catalog lists the experiments that the page and the command offer.
package catalog

import (
	"strings"

	"simbias/internal/core/experiment"
	"simbias/internal/core/experiment/agreement"
	"simbias/internal/core/experiment/compare"
	"simbias/internal/core/experiment/csr"
	"simbias/internal/core/experiment/learn"
	"simbias/internal/core/experiment/measure"
	"simbias/internal/core/experiment/pacbayes"
	"simbias/internal/core/experiment/probability"
	"simbias/internal/core/experiment/sample"
	"simbias/internal/core/settings"
)

// All is in the order of the page's menu. The first is the front door.
var All = []*experiment.Spec{
	sample.Spec,
	measure.Spec,
	probability.Spec,
	agreement.Spec,
	pacbayes.Spec,
	learn.Spec,
	compare.Spec,
	csr.Spec,
}

// Find returns the experiment with that name.
func Find(name string) (*experiment.Spec, error) {
	names := make([]string, len(All))
	for i, spec := range All {
		if spec.Name == name {
			return spec, nil
		}
		names[i] = spec.Name
	}
	return nil, settings.Errorf("experiment", "%s is not allowed; use one of %s", settings.Quote(name), strings.Join(names, ", "))
}
