package protocol

import "simbias/core/settings"

// TourSteps is the number of steps of the tour.
const TourSteps = 8

// DisplayKeys are the keys of a link that say how the page looks. They mean nothing to the command.
var DisplayKeys = []settings.Key{
	{
		Name: "view", Kind: settings.Choice, Default: "plot", Choices: []string{"plot", "table"},
		Help: "With table, the page shows tables and loads no canvas.",
	},
	{
		Name: "theme", Kind: settings.Choice, Choices: []string{"light", "dark"},
		Help: "The colours; the visitor's own choice if empty.",
	},
	{
		Name: "tour", Kind: settings.Count, Min: 1, Max: TourSteps,
		Help: "Shows that step of the tour beside the experiment. The link `#tour?step=N` opens a step with its own experiment.",
	},
	{
		Name: "present", Kind: settings.Count, Default: "0", Max: 1,
		Help: "With 1, presenter mode: large type and thick lines.",
	},
	{
		Name: "embed", Kind: settings.Count, Default: "0", Max: 1,
		Help: "With 1, only the figure and the controls in `controls`, for a frame in another page.",
	},
	{
		Name: "controls", Kind: settings.Text, Allowed: "keys of the experiment, or preset, separated by commas",
		Help: "The controls that an embedded figure offers.",
	},
}
