package complexity

import (
	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/symmetry"
)

// A Profile is all that this package can say of a string of bits, as plain data that a job can return.
type Profile struct {
	// Phrases is the LZ76 parse.
	Phrases []string
	// Formula is the minimised formula of a truth table.
	Formula string
	// ClassSize is the number of functions that differ from it only by the order of their inputs or by negation.
	ClassSize uint64
	values    []*Value // for each of Measures, nil where it does not apply
}

// ProfileOf takes every measure that applies, the slow ones too.
func ProfileOf(t boolfn.Table) Profile {
	p := Profile{Phrases: phrases(t), values: make([]*Value, len(Measures))}
	for i, m := range Measures {
		if m.AnyString || isFunction(t) {
			p.values[i] = new(m.Of(t))
		}
	}
	if isFunction(t) {
		p.Formula = Minimise(t).Formula
		p.ClassSize = symmetry.Group{Inputs: t.Inputs(), Negation: true}.ClassOf(t).Size
	}
	return p
}

func phrases(t boolfn.Table) (list []string) {
	text, start := t.String(), 0
	for _, end := range lz76.Ends(t.Words(), t.Len()) {
		list, start = append(list, text[start:end]), end
	}
	return list
}

func isFunction(t boolfn.Table) bool { return t.Inputs() > 0 && t.Inputs() <= boolfn.MaxInputs }

// A Measurement is a measure with its value.
type Measurement struct {
	Measure
	Value Value
}

// Measured returns the measures that were taken, in order.
func (p Profile) Measured() []Measurement {
	var list []Measurement
	for i, value := range p.values {
		if value != nil {
			list = append(list, Measurement{Measures[i], *value})
		}
	}
	return list
}

// Fields returns the profile as JSON fields: lz76, formula, class_size and each measure by
// its name. A slow measure NAME also has NAME_exact, which is false for an upper bound.
func (p Profile) Fields() map[string]any {
	fields := map[string]any{"lz76": len(p.Phrases)}
	if p.Formula != "" {
		fields["formula"], fields["class_size"] = p.Formula, p.ClassSize
	}
	for _, m := range p.Measured() {
		if fields[m.Name] = m.Value.Number; m.Slow {
			fields[m.Name+"_exact"] = !m.Value.AtMost
		}
	}
	return fields
}
