-- The views of objects that cannot be created.

CREATE VIEW column_options OID 13503 (
    table_catalog name, table_schema name, table_name name, column_name name, option_name name, option_value varchar
);

CREATE VIEW foreign_data_wrapper_options OID 13511 (
    foreign_data_wrapper_catalog name, foreign_data_wrapper_name name, option_name name, option_value varchar
);

CREATE VIEW foreign_data_wrappers OID 13515 (
    foreign_data_wrapper_catalog name, foreign_data_wrapper_name name, authorization_identifier name,
    library_name varchar, foreign_data_wrapper_language varchar
);

CREATE VIEW foreign_server_options OID 13524 (
    foreign_server_catalog name, foreign_server_name name, option_name name, option_value varchar
);

CREATE VIEW foreign_servers OID 13528 (
    foreign_server_catalog name, foreign_server_name name, foreign_data_wrapper_catalog name,
    foreign_data_wrapper_name name, foreign_server_type varchar, foreign_server_version varchar,
    authorization_identifier name
);

CREATE VIEW foreign_table_options OID 13537 (
    foreign_table_catalog name, foreign_table_schema name, foreign_table_name name, option_name name,
    option_value varchar
);

CREATE VIEW foreign_tables OID 13541 (
    foreign_table_catalog name, foreign_table_schema name, foreign_table_name name, foreign_server_catalog name,
    foreign_server_name name
);

CREATE VIEW transforms OID 13430 (
    udt_catalog name, udt_schema name, udt_name name, specific_catalog name, specific_schema name,
    specific_name name, group_name name, transform_type varchar
);

CREATE VIEW user_mapping_options OID 13550 (
    authorization_identifier name, foreign_server_catalog name, foreign_server_name name, option_name name,
    option_value varchar
);

CREATE VIEW user_mappings OID 13555 (
    authorization_identifier name, foreign_server_catalog name, foreign_server_name name
);
