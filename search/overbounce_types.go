package search

import "github.com/hopsolve/hopsolve/search/internal/overbounce"

// Bounce is a fall that overbounces: its Way off the ledge, its Height from floor to floor,
// its length in Frames, its Impact speed, and its Margin from the nearer edge of the window.
type Bounce = overbounce.Bounce

// BounceWay is how a player leaves a ledge: "go" by walking off, or "jump".
type BounceWay = overbounce.Way

// BounceRow is a Bounce from a whole height, with the Vertical speed that it gives after a
// landing at rest, and the Horizontal one after a landing at the speed asked about.
type BounceRow = overbounce.Row

// BouncePair is a Bounce between two floors of a map, whose surfaces are Upper and Lower. A
// player at the origin From with this Velocity lands at To. Steered says that this needs
// direction keys, and Inputs lead from the take-off through the bounce. NoOverbounce
// says that DeFRaG turns overbounces off where it lands.
type BouncePair = overbounce.Pair

// BounceFindings are the Pairs of a map, highest first. Floors counts its level floors, and
// Candidates the drops between them that have the right height and are in range.
type BounceFindings = overbounce.Findings

// BounceDrop is all that is known of one height before any input is searched.
//
//   - Verdicts has a [BounceVerdict] for go, jump, sticky go and sticky jump.
//   - Alternatives has [BounceAlternatives] for each way that does not work.
//   - Safe are the [NearestHeights] at which neither way overbounces, and SafeSticky those
//     at which they do not from any resting offset.
type BounceDrop = overbounce.Drop

// BounceVerdict says whether one Way off a ledge Works, and if so gives its Bounce and a
// [BounceOutcome] for each of its Outcomes. Sticky says that the player may rest anywhere in
// the window on the ledge, and Offsets are then the least and the most height that work. Its
// method Name returns "sticky jump" and so on, and Gives looks for a kind of outcome.
type BounceVerdict = overbounce.Verdict

// BounceOutcome is the frame after a fall that ended in the window, at some level Speed and
// with a Key held: its Kind, and the Horizontal and Vertical speeds that it leaves.
type BounceOutcome = overbounce.Outcome

// BounceKind is where an overbounce sends the player: "vertical", "horizontal" or "diagonal",
// or "cancelled" if the speed of the fall is lost.
type BounceKind = overbounce.Kind

// BounceKey is what is held in the frame that bounces: "none", "forward", "back" or "jump".
type BounceKey = overbounce.Key

// BounceAlternatives are the nearest changes that make one Way overbounce: other Heights, or
// other frame lengths in Msec, nearest first.
type BounceAlternatives = overbounce.Alternatives

// NearestHeights are the nearest whole heights Below and Above, or 0 for none.
type NearestHeights = overbounce.Neighbours
