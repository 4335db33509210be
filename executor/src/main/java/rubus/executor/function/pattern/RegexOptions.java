package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import rubus.storage.error.SqlException;

/// What the flags of a regular expression ask for. Of two letters that disagree, the later wins.
///
/// @param dotStopsAtNewline whether `.` and negated brackets refuse a newline
/// @param anchorsAtNewline whether `^` and `$` also match after and before a newline
record RegexOptions(
        boolean ignoreCase,
        boolean dotStopsAtNewline,
        boolean anchorsAtNewline,
        boolean expanded,
        boolean literal,
        boolean global) {
    static RegexOptions from(String flags) {
        RegexOptions options = new RegexOptions(false, false, false, false, false, false);
        for (int flag : flags.codePoints().toArray()) {
            options = options.with(flag);
        }
        return options;
    }

    RegexOptions with(int flag) {
        if (flag == 'b' || flag == 'e') {
            throw SqlException.notSupported("regular expression option \"" + (char) flag + "\"");
        }
        if ("cgimnpqstwx".indexOf(flag) < 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "invalid regular expression option: \"" + Character.toString(flag) + "\"");
        }
        boolean aboutNewlines = "mnpsw".indexOf(flag) >= 0;
        return new RegexOptions(
                flag == 'i' || (ignoreCase && flag != 'c'),
                aboutNewlines ? flag != 's' && flag != 'w' : dotStopsAtNewline,
                aboutNewlines ? flag != 's' && flag != 'p' : anchorsAtNewline,
                flag == 'x' || (expanded && flag != 't'),
                flag == 'q' || literal,
                flag == 'g' || global);
    }

    /// These options, for a function that has no use for `g`.
    RegexOptions single(String function) {
        if (global) {
            throw new SqlException(INVALID_PARAMETER_VALUE, function + "() does not support the \"global\" option");
        }
        return this;
    }
}
