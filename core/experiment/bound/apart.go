package bound

import (
	"runtime"
	"runtime/debug"
	"slices"

	"simbias/core/gp"
	"simbias/internal/job"
)

// maxSharedM is the largest kernel that a page keeps and copies to its workers, where it has the choice.
const maxSharedM = 5_000

// isApart reports whether the job of a point on m examples makes its own kernel. It factors that in place, and
// makes it again for each sweep. For a fifth more work, a point then takes a third of the memory, all of it in a
// worker, which gives it back. So several points fit side by side. A CNN's kernel is too dear for that.
func (r *run) isApart(m int) bool { return r.inPage() && !r.conv && m > r.mostShared }

// testsAtOnce keeps the kernel between test and training rows small.
const testsAtOnce = 192

type apartInput struct {
	kernel      gp.Kernel
	train, test []float32
	fit         fitInput // without its kernel
}

var apartTask = job.Define("bound.apart", func(in apartInput, report job.Reporter) (fitOutput, error) {
	// Garbage must not grow in proportion to the matrix, nor the last job's matrix stand beside this one.
	defer debug.SetGCPercent(debug.SetGCPercent(2))
	runtime.GC()
	in.fit.matrix = gp.NewMatrix(len(in.fit.labels))
	if err := in.kernel.Fill(in.train, in.fit.matrix); err != nil {
		return fitOutput{}, err
	}
	var fault error
	refill := func() { _ = in.kernel.Fill(in.train, in.fit.matrix) } // it succeeded before
	out := in.fit.solve(report, refill, func(p *gp.Posterior) (gpError, gibbsError float64) {
		labels := in.fit.testLabels
		for test := range slices.Chunk(in.test, testsAtOnce*in.kernel.Features()) {
			cross, err := in.kernel.Block(test, in.train)
			variances, _ := in.kernel.Variances(test) // finite if the block is
			if fault = err; err != nil {
				break
			}
			n, share := len(variances), float64(len(variances))/float64(len(in.fit.testLabels))
			a, b := p.Errors(cross, variances, labels[:n])
			gpError, gibbsError, labels = gpError+share*a, gibbsError+share*b, labels[n:]
		}
		return gpError, gibbsError
	})
	return out, fault
})

func (r *run) apartPoints() []*point {
	return slices.DeleteFunc(r.points(), func(p *point) bool { return !r.isApart(p.m) || p.fit != nil })
}

// fitApart computes the largest points of all the data sets together.
func (r *run) fitApart(c *job.Context) error {
	points := r.apartPoints()
	return apartTask.Each(c, job.Batch[apartInput, fitOutput]{
		AnyOrder: true,
		AtOnce:   r.apartAtOnce(),
		Input: func(i int) (apartInput, bool) {
			if i == len(points) {
				return apartInput{}, false
			}
			p := points[i]
			training, test := p.sets(r.seed)
			return apartInput{r.kernel(p.source.shape), training.X, test.X, r.fitInput(p, 1)}, true
		},
		Progress: r.fitProgress(points),
		Merge:    r.fitMerge(points),
	})
}
