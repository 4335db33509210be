package rubus.catalog.privilege;

import static rubus.catalog.privilege.Privilege.CONNECT;
import static rubus.catalog.privilege.Privilege.CREATE;
import static rubus.catalog.privilege.Privilege.DELETE;
import static rubus.catalog.privilege.Privilege.EXECUTE;
import static rubus.catalog.privilege.Privilege.INSERT;
import static rubus.catalog.privilege.Privilege.REFERENCES;
import static rubus.catalog.privilege.Privilege.SELECT;
import static rubus.catalog.privilege.Privilege.TEMPORARY;
import static rubus.catalog.privilege.Privilege.TRIGGER;
import static rubus.catalog.privilege.Privilege.TRUNCATE;
import static rubus.catalog.privilege.Privilege.UPDATE;
import static rubus.catalog.privilege.Privilege.USAGE;

import java.util.List;
import java.util.Locale;

/// The kinds of object that have an owner and an access control list, which are two columns of the object's own row.
@SuppressWarnings("ImmutableEnumChecker") // Privileges is a record of one number.
public enum Securable {
    /// Any relation but a sequence.
    TABLE(
            1259,
            "rel",
            'r',
            Privileges.of(INSERT, SELECT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER),
            Privileges.NONE),
    SEQUENCE(1259, "rel", 's', Privileges.of(SELECT, UPDATE, USAGE), Privileges.NONE),
    DATABASE(1262, "dat", 'd', Privileges.of(CREATE, TEMPORARY, CONNECT), Privileges.of(TEMPORARY, CONNECT)),
    SCHEMA(2615, "nsp", 'n', Privileges.of(USAGE, CREATE), Privileges.NONE),
    /// A function or a procedure.
    FUNCTION(1255, "pro", 'f', Privileges.of(EXECUTE), Privileges.of(EXECUTE)),
    TYPE(1247, "typ", 'T', Privileges.of(USAGE), Privileges.of(USAGE)),
    LARGE_OBJECT(2995, "lom", 'L', Privileges.of(SELECT, UPDATE), Privileges.NONE),
    LANGUAGE(2612, "lan", 'l', Privileges.of(USAGE), Privileges.of(USAGE)),
    TABLESPACE(1213, "spc", 't', Privileges.of(CREATE), Privileges.NONE);

    private final int catalog;
    private final String columnPrefix;
    private final char letter;
    private final Privileges privileges;
    private final Privileges forEveryone;

    Securable(int catalog, String columnPrefix, char letter, Privileges privileges, Privileges forEveryone) {
        this.catalog = catalog;
        this.columnPrefix = columnPrefix;
        this.letter = letter;
        this.privileges = privileges;
        this.forEveryone = forEveryone;
    }

    /// The OID of the catalog that lists the objects.
    public int catalog() {
        return catalog;
    }

    public String nameColumn() {
        return this == LARGE_OBJECT ? "oid" : columnPrefix + "name";
    }

    public String ownerColumn() {
        return columnPrefix + (this == DATABASE ? "dba" : "owner");
    }

    public String aclColumn() {
        return columnPrefix + "acl";
    }

    /// How `acldefault` is told the kind.
    public char letter() {
        return letter;
    }

    /// The letter in `pg_default_acl.defaclobjtype`.
    public char defaultsLetter() {
        return this == SEQUENCE ? 'S' : letter;
    }

    /// The word in messages.
    public String noun() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /// What `ALL PRIVILEGES` stands for.
    public Privileges privileges() {
        return privileges;
    }

    /// What a list that is NULL stands for.
    public Acl defaultAcl(int owner) {
        return Acl.EMPTY.plus(new Acl(List.of(
                new AclItem(AclItem.PUBLIC, owner, Allowance.of(forEveryone)),
                new AclItem(owner, owner, Allowance.of(privileges)))));
    }
}
