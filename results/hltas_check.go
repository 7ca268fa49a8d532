package results

import (
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results/internal/hltas"
)

// StillBlocksNote is what to tell the user of a plan that NeedsStillBlocks.
const StillBlocksNote = "The plan needs bhop blocks that hold still, as with the mpbhop plugin. " +
	"They sink on a record server and under Bunnymod XT: plan for that with --server record."

// CheckHLTAS refuses a game that has no .hltas scripts.
func CheckHLTAS(game plan.Game) error {
	if game != plan.CS16 {
		return fault.BadInput("a .hltas script is for cs16, not %s: Bunnymod XT does not run that game", game)
	}
	return nil
}

// CheckScriptFrames refuses a length of frames that no script can have.
func CheckScriptFrames(msec int) error {
	if msec < 1 || msec > hltas.MaxMsec {
		return fault.BadInput("a script cannot express msec %d: its frames last 1 to %d ms", msec, hltas.MaxMsec)
	}
	return nil
}

// CheckScript refuses a plan that no script can express, or that is known not to play
// under Bunnymod XT, which runs on a record server.
func CheckScript(p *plan.Plan) error {
	if err := CheckHLTAS(p.Settings.Game); err != nil {
		return err
	}
	p = p.Whole()
	if len(p.Inputs) == 0 {
		return fault.BadInput("the plan has no frame to put in a script")
	}
	for frame, in := range p.Inputs {
		if err := CheckScriptFrames(int(in.Msec)); err != nil {
			return fault.BadInput("frame %d: %w", frame+1, err)
		}
	}
	_, err := staminaWait(p)
	return fault.First(err, checkPlays(*p))
}

func checkPlays(p plan.Plan) error {
	// The game knows nothing of a course's rules.
	p.Limits = plan.Limits{BlockTime: plan.NoBlockLimit}
	trace, err := p.Replay()
	if err != nil {
		return err
	}
	record := server.Live{Server: server.Record}
	if failure, fails := trace.FailureOn(record); fails {
		advice := ""
		if p.Live != nil && p.Live.Server != server.Record {
			advice = ". Plan for that server with --server record"
		}
		return fault.BadInput("no script is written, since the plan does not play on the listen server of Bunnymod XT: %s%s", failure, advice)
	}
	p.Live = &record
	if trace, err = p.Replay(); err != nil {
		return err
	}
	if mover := trace.NeedsPhase(); mover != nil {
		return fault.BadInput("no script is written, since the plan needs the phase of %s, which moves by itself and which a script cannot set", mover)
	}
	return nil
}
