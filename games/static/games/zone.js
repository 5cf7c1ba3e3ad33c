// Preselects the browser's time zone on the sign-up form.
const select = document.querySelector("select[data-guess-zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (select && [...select.options].some((option) => option.value === own)) select.value = own;
