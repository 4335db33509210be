package rubus.catalog.type;

/// The kinds of catalog object whose OIDs have a type of their own that prints as a name.
public enum ObjectKind {
    /// `regclass`
    RELATION,
    /// `regtype`
    TYPE,
    /// `regproc`: a function's name alone.
    FUNCTION,
    /// `regprocedure`: a function's name and argument types.
    FUNCTION_SIGNATURE,
    /// `regnamespace`
    OPERATOR,
    OPERATOR_SIGNATURE,
    NAMESPACE,
    /// `regrole`
    ROLE
}
