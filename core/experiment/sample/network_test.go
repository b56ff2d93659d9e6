package sample

import (
	"testing"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/internal/job"
)

func TestAnInspectedFunctionGetsADrawThatGaveIt(t *testing.T) {
	for _, query := range []string{"", "&symmetry=on", "&shard=2/2&dist=uniform"} {
		r := finished(t, small+"&draws=3000"+query, 2)
		r.main.cost = 300 // so that the search takes several rounds
		top, rounds := r.main.tally.Top(400), 0
		for _, f := range []boolfn.Table{top[0].Table, top[len(top)-1].Table, top[len(top)-2].Table, top[len(top)-3].Table} {
			in := experiment.Inspection{Searched: 1}
			for ; in.Searched > 0; rounds++ {
				_ = experimenttest.Enter(t.Context(), 2, func(c *job.Context) (err error) {
					in, err = r.Inspect(c, f.String())
					return err
				})
			}
			if !r.Adjust(resolve(t, small+"&draws=3000&network="+in.Address+query)) || in.Network == nil {
				t.Fatalf("%s: no draw was found for %s", query, f)
			}
			got, _ := boolfn.ParseTarget(r.View().Network.Function(), 7)
			if !got.Equal(f) && (!r.main.byClass() || !r.main.group.ClassOf(got).Representative.Equal(r.main.group.ClassOf(f).Representative)) {
				t.Errorf("%s: draw %s gives %s, not %s", query, in.Address, got, f)
			}
		}
		if rounds < 5 {
			t.Errorf("%s: no search had to go on", query)
		}
	}
}
