package bound

import "simbias/core/gp"

type result struct {
	Points []pointResult `json:"points"`
	// Read describes each data set, by its name.
	Read    map[string]string `json:"read"`
	Reading []readingResult   `json:"reading,omitempty"`
	Notes   []string          `json:"notes"`
}

// A pointResult has null for what could not be computed, and then Problem says why, unless there is no test set.
type pointResult struct {
	Data          string   `json:"data"`
	M             int      `json:"m"`
	Corruption    float64  `json:"corruption"`
	Tests         int      `json:"tests"`
	LogPU         *float64 `json:"log_pu"`
	StandardError *float64 `json:"standard_error,omitempty"`
	Bound         *float64 `json:"bound"`
	GPError       *float64 `json:"gp_error"`
	GibbsError    *float64 `json:"gibbs_error"`
	// BoundedError is the Gibbs error that the bound is about: on the Boolean cube, over the training inputs too.
	BoundedError *float64 `json:"bounded_error"`
	Problem      string   `json:"problem,omitempty"`
	*trainedResult
}

// trainedResult is the part of a point that only a run with networks has.
type trainedResult struct {
	Runs        int      `json:"runs"`
	Fitted      int      `json:"fitted"`
	Diverged    int      `json:"diverged"`
	TestError   *float64 `json:"test_error"`
	TestErrorSD *float64 `json:"test_error_sd"`
	Epochs      *float64 `json:"epochs"`
}

func known(x float64, ok bool) *float64 {
	if !ok {
		return nil
	}
	return &x
}

func (r *run) Result() any {
	out := result{Points: []pointResult{}, Read: map[string]string{}, Notes: r.notes()}
	for _, s := range r.sources {
		if s.data != nil {
			out.Read[s.request.Name] = s.data.Describe()
		}
		if s.data != nil && s.reading != nil {
			out.Reading = append(out.Reading, resultOfReading(s.reading, r.settings))
		}
	}
	for _, p := range r.points() {
		if p.fit != nil {
			out.Points = append(out.Points, r.pointResult(p))
		}
	}
	return out
}

func (r *run) pointResult(p *point) pointResult {
	out := pointResult{
		Data: p.source.request.Name, M: p.m, Corruption: p.corruption, Tests: p.tests,
		LogPU:         known(p.fit.logPU, p.isSolved()),
		StandardError: known(p.fit.standardError, p.isSolved() && r.method == gp.Exact),
		Bound:         known(p.bound, p.hasBound()),
		GPError:       known(p.fit.gpError, p.isTested()),
		GibbsError:    known(p.fit.gibbsError, p.isTested()),
		BoundedError:  known(p.boundedError()),
	}
	if !p.isSolved() {
		out.Problem = r.problem(p)
	}
	if t := p.trained(); r.runs > 0 {
		out.trainedResult = &trainedResult{
			Runs: t.finished, Fitted: t.fitted, Diverged: t.diverged,
			TestError:   known(t.mean, t.measured),
			TestErrorSD: known(t.spread, t.measured && t.fitted > 1),
			Epochs:      known(t.epochs, t.fitted > 0),
		}
	}
	return out
}
