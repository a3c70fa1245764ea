/* ---- Keypad ---------------------------------------------------------------------------------- */

/* Opens a built-in layout ("e161", "pt", "ru"...), else the layout file of that name. */
VERBETE_API verbete_status verbete_layout_open(const char *name, const verbete_allocator *allocator,
                                               verbete_layout **layout, verbete_error *error);

/* The same without files, from a layout's text: a line a key, as in "2 abc". */
VERBETE_API verbete_status verbete_layout_read(verbete_text text,
                                               const verbete_allocator *allocator,
                                               verbete_layout **layout, verbete_error *error);

/* The static text of a built-in layout. `bytes` is NULL if there is none of that name. */
VERBETE_API verbete_text verbete_layout_builtin(const char *name);

VERBETE_API void verbete_layout_close(verbete_layout *layout);

/* Turns a message of digits into text, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_decode;

/* Turns text into the message that decodes to it, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_encode;
