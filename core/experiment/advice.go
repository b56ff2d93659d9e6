package experiment

import (
	"errors"
	"strings"

	"simbias/core/gp"
	"simbias/core/settings"
)

// A Failure is why the Gaussian process gave no figure, as a job can return it. The zero value is none.
type Failure struct {
	Cause string
	// Sharp blames the method's need of a smooth likelihood, and Singular the kernel or labels that it cannot give.
	Sharp, Singular bool
}

// FailureOf sorts an error of gp.Fit.
func FailureOf(err error) Failure {
	if err == nil {
		return Failure{}
	}
	_, impossible := errors.AsType[*gp.ImpossibleError](err)
	return Failure{err.Error(), errors.Is(err, gp.ErrSharp), impossible || errors.Is(err, gp.ErrSingular)}
}

// Explain gives the cause, and the changes of these settings that would remove it.
func (f Failure) Explain(v settings.Values) string {
	if !f.Sharp && !f.Singular {
		return f.Cause
	}
	can := func(key string) bool { return v.Has(key) && v.Key(key).Matters(v) }
	is := func(key, value string) bool { return can(key) && v.Text(key) == value }
	var cures []string
	if f.Sharp {
		cures = append(cures, "method=ep")
	}
	switch {
	case is("scale", "none"):
		// Features of any size defeat every other cure.
		return Advise(f.Cause, v, append(cures, "scale=range")...)
	case is("sigma-w", "0"):
		cures = append(cures, "sigma-w=1")
	case is("depth", "0") || is("activation", "linear") || is("activation", "sign") || is("sigma-b", "0") || can("depth") && v.Int("depth") > 10:
		cures = append(cures, "depth=2 activation=relu sigma-w=1 sigma-b=1")
	case v.Float("sigma-b") > 10*v.Float("sigma-w"):
		cures = append(cures, "sigma-w=1 sigma-b=1")
	}
	if v.Has("likelihood") {
		// Probit's noise helps only while the outputs are not far larger than it.
		probit := "likelihood=probit"
		if max(v.Float("sigma-w"), v.Float("sigma-b")) > 2 {
			probit += " sigma-w=1 sigma-b=1"
		}
		cures = append(cures, probit)
	}
	return Advise(f.Cause, v, cures...)
}

// Advise ends a message with the cures that can be taken. Each is some settings, written key=value with spaces
// between. A key that the experiment lacks, that has no effect or that has the value already is not mentioned.
func Advise(cause string, v settings.Values, cures ...string) string {
	var open []string
	for _, cure := range cures {
		var changes []string
		v := v // one change can give the next its effect
		for change := range strings.FieldsSeq(cure) {
			key, value, _ := strings.Cut(change, "=")
			if v.Has(key) && v.Key(key).Matters(v) {
				if changed, err := v.With(settings.Query{{Key: key, Value: value}}); err == nil && changed.Text(key) != v.Text(key) {
					changes, v = append(changes, change), changed
				}
			}
		}
		if changes != nil {
			open = append(open, strings.Join(changes, " with "))
		}
	}
	if open == nil {
		return cause
	}
	return cause + "; try " + strings.Join(open, ", or ")
}
