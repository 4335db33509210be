package rubus.executor.analysis;

import rubus.executor.analysis.typing.Operand;

/// An item of a select list.
record Output(String name, Operand operand) {}
