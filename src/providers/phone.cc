#include "providers/phone.h"

#include <phonenumbers/phonenumberutil.h>

using i18n::phonenumbers::PhoneNumber;
using i18n::phonenumbers::PhoneNumberUtil;

static const char no_country[] = "ZZ";

/* A number that can be dialled only from its own area has no E.164 form. */
static bool parse(const char *text, const char *country, PhoneNumber *number)
{
    const PhoneNumberUtil *library = PhoneNumberUtil::GetInstance();
    return library->Parse(text, country ? country : no_country, number) ==
               PhoneNumberUtil::NO_PARSING_ERROR &&
           library->IsPossibleNumberWithReason(*number) == PhoneNumberUtil::IS_POSSIBLE;
}

char *phone_e164(const char *typed, const char *country)
{
    PhoneNumber number;
    if (!parse(typed, country, &number))
        return nullptr;
    std::string text;
    PhoneNumberUtil::GetInstance()->Format(number, PhoneNumberUtil::E164, &text);
    return g_strdup(text.c_str());
}

char *phone_country(const char *e164)
{
    PhoneNumber number;
    if (!parse(e164, nullptr, &number))
        return nullptr;
    std::string country;
    PhoneNumberUtil::GetInstance()->GetRegionCodeForNumber(number, &country);
    if (country == no_country)
        PhoneNumberUtil::GetInstance()->GetRegionCodeForCountryCode(number.country_code(),
                                                                    &country);
    return g_strdup(country.c_str());
}

gboolean phone_is_premium(const char *e164)
{
    PhoneNumber number;
    if (!parse(e164, nullptr, &number))
        return FALSE;
    PhoneNumberUtil::PhoneNumberType type = PhoneNumberUtil::GetInstance()->GetNumberType(number);
    return type == PhoneNumberUtil::PREMIUM_RATE || type == PhoneNumberUtil::SHARED_COST;
}
