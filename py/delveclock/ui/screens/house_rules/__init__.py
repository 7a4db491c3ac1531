"""The editor in which a referee changes a procedure, or designs one."""
