/* ---- Keypad ---------------------------------------------------------------------------------- */

/* Opens a built-in layout ("e161", "pt", "ru"...), else the layout file of that name. */
VERBETE_API verbete_status verbete_layout_open(const char *name, const verbete_allocator *allocator,
                                               verbete_layout **layout, verbete_error *error);
VERBETE_API void verbete_layout_close(verbete_layout *layout);

/* Turns a message of digits into text, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_decode;

/* Turns text into the message that decodes to it, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_encode;
