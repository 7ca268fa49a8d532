package flat

// Rules goes once route uses the name Conditions.
type Rules = Conditions
