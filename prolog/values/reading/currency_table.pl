:- module(htmlqs_currency_table, [currency_sign/2, currency_word/2, currency_symbol/2]).
:- encoding(utf8).

/** <module> Currencies

Names are in lower case, without accents or full stops.
Written by scripts/value_tables.py from CLDR. Change that script, and not this file.
*/

%!  currency_sign(?Sign, ?Code) is nondet.
%
%   Sign may stand before or after an amount.

currency_sign('$', 'USD'). currency_sign('a$', 'AUD'). currency_sign(aed, 'AED').
currency_sign(ars, 'ARS'). currency_sign('au$', 'AUD'). currency_sign(aud, 'AUD').
currency_sign(brl, 'BRL'). currency_sign(btc, 'BTC'). currency_sign('c$', 'CAD').
currency_sign('ca$', 'CAD'). currency_sign(cad, 'CAD'). currency_sign(chf, 'CHF').
currency_sign(clp, 'CLP'). currency_sign(cny, 'CNY'). currency_sign('cn¥', 'CNY').
currency_sign(czk, 'CZK'). currency_sign(dkk, 'DKK'). currency_sign(egp, 'EGP').
currency_sign(eur, 'EUR'). currency_sign(fr, 'CHF'). currency_sign(gbp, 'GBP').
currency_sign('hk$', 'HKD'). currency_sign(hkd, 'HKD'). currency_sign(huf, 'HUF').
currency_sign(idr, 'IDR'). currency_sign(ils, 'ILS'). currency_sign(inr, 'INR').
currency_sign(isk, 'ISK'). currency_sign(jpy, 'JPY'). currency_sign(kes, 'KES').
currency_sign(kr, kr). currency_sign(krw, 'KRW'). currency_sign('mx$', 'MXN').
currency_sign(mxn, 'MXN'). currency_sign(myr, 'MYR'). currency_sign(ngn, 'NGN').
currency_sign(nok, 'NOK'). currency_sign('nt$', 'TWD'). currency_sign('nz$', 'NZD').
currency_sign(nzd, 'NZD'). currency_sign(pkr, 'PKR'). currency_sign(pln, 'PLN').
currency_sign('r$', 'BRL'). currency_sign(rmb, 'CNY'). currency_sign(rp, 'IDR').
currency_sign(rs, 'INR'). currency_sign(rub, 'RUB'). currency_sign('s$', 'SGD').
currency_sign(sar, 'SAR'). currency_sign(sek, 'SEK'). currency_sign(sfr, 'CHF').
currency_sign(sgd, 'SGD'). currency_sign(thb, 'THB'). currency_sign(twd, 'TWD').
currency_sign(uah, 'UAH'). currency_sign('us$', 'USD'). currency_sign(usd, 'USD').
currency_sign(vnd, 'VND'). currency_sign(zar, 'ZAR'). currency_sign('£', 'GBP').
currency_sign('¥', 'JPY'). currency_sign('฿', 'THB'). currency_sign('₦', 'NGN').
currency_sign('₩', 'KRW'). currency_sign('₪', 'ILS'). currency_sign('₫', 'VND').
currency_sign('€', 'EUR'). currency_sign('₴', 'UAH'). currency_sign('₹', 'INR').
currency_sign('₽', 'RUB'). currency_sign('₿', 'BTC').

%!  currency_word(?Name, ?Code) is nondet.
%
%   Name may stand after an amount.

currency_word('argentine peso', 'ARS'). currency_word('argentine pesos', 'ARS').
currency_word('australian dollar', 'AUD'). currency_word('australian dollars', 'AUD').
currency_word('brazilian real', 'BRL'). currency_word('brazilian reals', 'BRL').
currency_word('british pound', 'GBP'). currency_word('british pounds', 'GBP').
currency_word('canadian dollar', 'CAD'). currency_word('canadian dollars', 'CAD').
currency_word('chilean peso', 'CLP'). currency_word('chilean pesos', 'CLP').
currency_word('chinese yuan', 'CNY'). currency_word('czech koruna', 'CZK').
currency_word('czech korunas', 'CZK'). currency_word('danish krone', 'DKK').
currency_word('danish kroner', 'DKK'). currency_word(dollar, 'USD'). currency_word(dollars, 'USD').
currency_word('egyptian pound', 'EGP'). currency_word('egyptian pounds', 'EGP').
currency_word(euro, 'EUR'). currency_word(euros, 'EUR'). currency_word(franken, 'CHF').
currency_word('hong kong dollar', 'HKD'). currency_word('hong kong dollars', 'HKD').
currency_word('hungarian forint', 'HUF'). currency_word('hungarian forints', 'HUF').
currency_word('icelandic krona', 'ISK'). currency_word('icelandic kronur', 'ISK').
currency_word('indian rupee', 'INR'). currency_word('indian rupees', 'INR').
currency_word('indonesian rupiah', 'IDR'). currency_word('indonesian rupiahs', 'IDR').
currency_word('israeli new shekel', 'ILS'). currency_word('israeli new shekels', 'ILS').
currency_word('japanese yen', 'JPY'). currency_word(kc, 'CZK').
currency_word('kenyan shilling', 'KES'). currency_word('kenyan shillings', 'KES').
currency_word('malaysian ringgit', 'MYR'). currency_word('malaysian ringgits', 'MYR').
currency_word('mexican peso', 'MXN'). currency_word('mexican pesos', 'MXN').
currency_word('new taiwan dollar', 'TWD'). currency_word('new taiwan dollars', 'TWD').
currency_word('new zealand dollar', 'NZD'). currency_word('new zealand dollars', 'NZD').
currency_word('nigerian naira', 'NGN'). currency_word('nigerian nairas', 'NGN').
currency_word('norwegian krone', 'NOK'). currency_word('norwegian kroner', 'NOK').
currency_word('pakistani rupee', 'PKR'). currency_word('pakistani rupees', 'PKR').
currency_word('polish zloty', 'PLN'). currency_word('polish zlotys', 'PLN').
currency_word('pounds sterling', 'GBP'). currency_word(rupees, 'INR').
currency_word('russian ruble', 'RUB'). currency_word('russian rubles', 'RUB').
currency_word('saudi riyal', 'SAR'). currency_word('saudi riyals', 'SAR').
currency_word('singapore dollar', 'SGD'). currency_word('singapore dollars', 'SGD').
currency_word('south african rand', 'ZAR'). currency_word('south korean won', 'KRW').
currency_word('swedish krona', 'SEK'). currency_word('swedish kronor', 'SEK').
currency_word('swiss franc', 'CHF'). currency_word('swiss francs', 'CHF').
currency_word('thai baht', 'THB'). currency_word('uae dirham', 'AED').
currency_word('uae dirhams', 'AED'). currency_word('ukrainian hryvnia', 'UAH').
currency_word('ukrainian hryvnias', 'UAH'). currency_word('us dollar', 'USD').
currency_word('us dollars', 'USD'). currency_word('vietnamese dong', 'VND').
currency_word(yen, 'JPY'). currency_word(yuan, 'CNY'). currency_word('zł', 'PLN').
currency_word('грн', 'UAH'). currency_word('руб', 'RUB'). currency_word('元', 'CNY').
currency_word('円', 'JPY').

%!  currency_symbol(?Code, ?Symbol) is nondet.

currency_symbol('AED', 'AED'). currency_symbol('ARS', 'ARS'). currency_symbol('AUD', 'A$').
currency_symbol('BRL', 'R$'). currency_symbol('BTC', '₿'). currency_symbol('CAD', 'CA$').
currency_symbol('CHF', 'CHF'). currency_symbol('CLP', 'CLP'). currency_symbol('CNY', 'CN¥').
currency_symbol('CZK', 'CZK'). currency_symbol('DKK', 'DKK'). currency_symbol('EGP', 'EGP').
currency_symbol('EUR', '€'). currency_symbol('GBP', '£'). currency_symbol('HKD', 'HK$').
currency_symbol('HUF', 'HUF'). currency_symbol('IDR', 'IDR'). currency_symbol('ILS', '₪').
currency_symbol('INR', '₹'). currency_symbol('ISK', 'ISK'). currency_symbol('JPY', '¥').
currency_symbol('KES', 'KES'). currency_symbol('KRW', '₩'). currency_symbol('MXN', 'MX$').
currency_symbol('MYR', 'MYR'). currency_symbol('NGN', '₦'). currency_symbol('NOK', 'NOK').
currency_symbol('NZD', 'NZ$'). currency_symbol('PKR', 'PKR'). currency_symbol('PLN', 'PLN').
currency_symbol('RUB', '₽'). currency_symbol('SAR', 'SAR'). currency_symbol('SEK', 'SEK').
currency_symbol('SGD', 'SGD'). currency_symbol('THB', '฿'). currency_symbol('TWD', 'NT$').
currency_symbol('UAH', '₴'). currency_symbol('USD', '$'). currency_symbol('VND', '₫').
currency_symbol('ZAR', 'ZAR'). currency_symbol(kr, kr).
