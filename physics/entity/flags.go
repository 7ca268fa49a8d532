package entity

// Flags are an entity's spawnflags. A bit's meaning depends on the class.
type Flags int

// Has reports whether any of the bits is set.
func (f Flags) Has(bits Flags) bool { return f&bits != 0 }

// The flags, by class.
const (
	// NotInMultiplayer removes an entity of any class.
	NotInMultiplayer Flags = 2048
	// Passable is for doors, trains and func_wall_toggle.
	Passable Flags = 8
	// Reversed is for whatever turns.
	Reversed Flags = 2
	// Toggles keeps a door or a button out until it is set off again.
	Toggles Flags = 32

	DoorStartsOpen Flags = 1
	DoorOneWay     Flags = 16
	DoorRolls      Flags = 64
	DoorPitches    Flags = 128
	DoorUseOnly    Flags = 256

	ButtonStaysPut  Flags = 1
	ButtonTouchOnly Flags = 256

	RotatingStartsOn     Flags = 1
	RotatingRolls        Flags = 4
	RotatingPitches      Flags = 8
	RotatingGathersSpeed Flags = 16
	RotatingHurts        Flags = 32
	RotatingNotSolid     Flags = 64

	CornerWaitsForUse Flags = 1
	CornerTeleports   Flags = 2

	BreakOnlyByUse  Flags = 1
	BreakOnImpact   Flags = 2
	BreakOnPressure Flags = 4

	WallStartsOff Flags = 1

	ConveyorIdle     Flags = 1
	ConveyorNotSolid Flags = 2

	PushOnce Flags = 1
	// TriggerStartsOff is for pushes and hurts, and TriggerNoPlayers for
	// teleports, trigger_multiple and trigger_once.
	TriggerStartsOff Flags = 2
	TriggerNoPlayers Flags = 2
	HurtNoPlayers    Flags = 8

	TeleportKeepsVelocity Flags = 512
	TeleportTurnsVelocity Flags = 1024

	BeamStartsOn Flags = 1

	ManagerRunsInParallel Flags = 1
)
